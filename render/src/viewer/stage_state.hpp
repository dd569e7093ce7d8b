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

/// The requested state of the window. Any thread may set these and wake the surface, and the main thread applies them.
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
  std::optional<float> heading{};  ///< The smoothed heading of a `Chase` camera, once it has one.
  Entity chased{};                 ///< The entity that `heading` belongs to.

  /// If the eye is an `Overview`, the scene version, viewport size and lens that `camera` was computed for.
  std::optional<std::tuple<std::uint64_t, glm::ivec2, float, float>> framed_for{};
};

/// The state behind a `Stage`. All but `requests` belongs to the drawing thread.
struct StageState {
  Surface& surface;
  Loop* loop = nullptr;  ///< Null outside a run.
  WindowRequests requests{};

  std::list<OpenView> views{1};  ///< The main view is first. A list keeps an app's references valid.
  std::uint32_t last_view_id = 0;
  Lighting lighting{};
  Entity marked{};
  Color mark_color{};
  Entity inspected{};  ///< If set, it gets the selection ring instead of `marked`.
  std::vector<LineEnd> lines{};
  std::vector<Rect> invalid{};
  CanvasCommands canvas_commands{};
  bool outline_damage = false;
  bool overlay_shown = false;
  bool screenshot_wanted = false;

  Frame frame{};
  Duration frame_step{};  ///< The time since the cameras last moved.
  SurfaceShape shape{};   ///< The last shape that was not empty.
  Locator locator{};

  FrameInput input{};
  std::function<std::optional<Hit>(glm::ivec2 pixel)> pick{};

  OpenView* find(ViewId id);
};

}  // namespace tw::detail
