#pragma once

#include <atomic>
#include <bitset>
#include <tuple>
#include <vector>

#include <tickwork/render/stage.hpp>

#include "scene/shot.hpp"
#include "surface/surface.hpp"

namespace tw::detail {

/// How the window should be. Any thread sets these and wakes the surface; the main thread carries them out.
struct WindowWishes {
  std::atomic<bool> cursor_captured{false};
  std::atomic<bool> fullscreen{false};
};

struct OpenView {
  ViewId id{};
  View view;
  Camera camera{};                 ///< Where its eye last was.
  std::optional<float> heading{};  ///< Of a `Chase`, once it has one.
  Entity chased{};                 ///< Whose heading that is.

  /// The scene's version, the size and the lens for which `camera` is the `Overview`, if it is one.
  std::optional<std::tuple<std::uint64_t, glm::ivec2, float, float>> overlooked{};
};

/// What a `Stage` reads and changes. All but `wishes` is the drawing thread's.
struct StageState {
  Surface& surface;
  Loop* loop = nullptr;  ///< Null outside a run.
  WindowWishes wishes{};

  std::vector<OpenView> views{1};  ///< The main one first.
  std::uint32_t last_view_id = 0;
  Lighting lighting{};
  Entity marked{};
  Color mark_color{};
  std::vector<LineEnd> lines{};
  std::vector<Rect> invalid{};
  bool outline_damage = false;

  Frame frame{};
  Duration frame_step{};  ///< Since the frame before.
  SurfaceShape shape{};   ///< The last that was not empty.
  Locator locator{};

  glm::vec2 mouse_motion{0, 0};
  std::bitset<Button::code_count> held{};
  std::array<int, Button::code_count> presses{};

  OpenView* find(ViewId id);
};

}  // namespace tw::detail
