#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <mutex>
#include <tuple>
#include <vector>

#include <tickwork/render/stage.hpp>

#include "2d/canvas/canvas_commands.hpp"
#include "shared/render_view.hpp"
#include "surface/surface.hpp"
#include "viewer/frame_input.hpp"

namespace tw::detail {

/// How the window should be. Any thread sets these and wakes the surface; the main thread carries them out.
struct WindowRequests {
  std::atomic<bool> cursor_captured{false};
  std::atomic<bool> input_captured{false};
  std::atomic<bool> fullscreen{false};

  std::mutex title_mutex{};  ///< Held only to copy `title`.
  std::string title{};
};

struct OpenView {
  ViewId id{};
  View view;
  Camera camera{};                 ///< Where its eye last was.
  std::optional<float> heading{};  ///< Of a `Chase`, once it has one.
  Entity chased{};                 ///< Whose heading that is.

  /// The scene's version, the size and the lens for which `camera` is the `Overview`, if it is one.
  std::optional<std::tuple<std::uint64_t, glm::ivec2, float, float>> framed_for{};
};

/// What a `Stage` reads and changes. All but `requests` is the drawing thread's.
struct StageState {
  Surface& surface;
  Loop* loop = nullptr;  ///< Null outside a run.
  WindowRequests requests{};

  std::list<OpenView> views{1};  ///< The main one first. An app may hold a reference to one as others come and go.
  std::uint32_t last_view_id = 0;
  Lighting lighting{};
  Entity marked{};
  Color mark_color{};
  Entity inspected{};  ///< It has the ring in place of the marked one.
  std::vector<LineEnd> lines{};
  std::vector<Rect> invalid{};
  CanvasCommands canvas_commands{};
  bool outline_damage = false;
  bool overlay_shown = false;
  bool screenshot_wanted = false;

  Frame frame{};
  Duration frame_step{};  ///< Since the cameras last moved.
  SurfaceShape shape{};   ///< The last that was not empty.
  Locator locator{};

  FrameInput input{};
  std::function<std::optional<Hit>(glm::ivec2 pixel)> pick{};

  OpenView* find(ViewId id);
};

}  // namespace tw::detail
