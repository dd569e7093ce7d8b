// What is seen, from where, and in which part of the picture. These are plain values, for any thread.
#pragma once

#include <array>
#include <chrono>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <initializer_list>
#include <variant>

#include <tickwork/runtime/components.hpp>
#include <tickwork/runtime/time.hpp>

namespace tw {

/// Looks at everything from above, at an angle. It turns into a `Camera` at the first tick that has something to show,
/// or into a `Camera2D` if all of that is 2D.
struct Overview {
  Lens lens{.field_of_view = 0.5F};
};

/// A free camera. A drag turns it about `target`, and the wheel moves it closer.
struct Camera {
  glm::vec3 position{0, 0, 10};
  glm::vec3 target{0, 0, 0};
  glm::vec3 up{0, 1, 0};
  Lens lens{};
};

/// Follows an entity's blended position. It heads where the entity faces or, if that has no `Rotation`, where it goes.
struct Chase {
  Entity entity;
  glm::vec3 offset{0, 20, 40};                    ///< From the entity: to its right, above it and behind it.
  Duration lag = std::chrono::milliseconds(150);  ///< How long the camera takes to swing most of the way round.
  Lens lens{};
};

/// Looks along an entity's own -z, through its `Lens`.
struct Through {
  Entity entity;
};

/// Makes a view 2D: it shows circles, rectangles, sprites and text, and no 3D shape. x runs right and y down. It pans
/// in whole pixels, so nothing shimmers. A drag pans it, and the wheel zooms.
struct Camera2D {
  glm::vec2 center{0, 0};  ///< What is in the middle of the view.
  float zoom = 1;          ///< Pixels to a unit, unless `fit` is set.
  glm::vec2 fit{0, 0};     ///< If positive, a zoom of 1 is the closest that shows this many units across and down.
  Entity follow{};         ///< If set, the centre is wherever this entity is drawn.
};

/// Where a view is seen from.
using Eye = std::variant<Overview, Camera, Chase, Through, Camera2D>;

/// A part of the picture that follows its size. Each corner is a fraction of the picture, from the top left, plus an
/// offset in points. A point is a pixel, times the monitor's scale.
struct Viewport {
  glm::vec2 min{0, 0};
  glm::vec2 max{1, 1};
  glm::vec2 min_offset{0, 0};
  glm::vec2 max_offset{0, 0};

  /// A rectangle of `size` points in a corner, `margin` points from the edges. {1, 1} is the lower right corner.
  static Viewport inset(glm::vec2 size, glm::vec2 corner = {1, 1}, float margin = 10);
};

/// Which objects a view shows, in 2D or 3D, by their `Layer::order`. An object with no `Layer` is in order 0.
/// The default is all of them.
class Layers {
 public:
  static constexpr std::size_t max_ranges = 8;

  /// One order, or those from `low` to `high`, both included.
  struct Range {
    constexpr Range(std::int32_t order = 0) : low(order), high(order) {}
    constexpr Range(std::int32_t first, std::int32_t last) : low(first), high(last) {}
    bool operator==(const Range&) const = default;

    std::int32_t low;
    std::int32_t high;
  };

  Layers() = default;

  /// As in `only({-1, {10, 19}})`. They throw if there are more than `max_ranges`.
  static Layers only(std::initializer_list<Range> ranges) { return {ranges, true}; }
  static Layers except(std::initializer_list<Range> ranges) { return {ranges, false}; }

  bool contains(std::int32_t order) const {
    for (std::size_t i = 0; i < count_; ++i) {
      if (order >= ranges_[i].low && order <= ranges_[i].high) return listed_are_shown_;
    }
    return !listed_are_shown_;
  }

  bool operator==(const Layers&) const = default;

 private:
  Layers(std::initializer_list<Range> ranges, bool listed_are_shown);

  std::array<Range, max_ranges> ranges_{};
  std::uint8_t count_ = 0;
  bool listed_are_shown_ = false;
};

/// One camera's picture. Views are drawn in the order in which they were opened.
struct View {
  Eye eye{};
  Viewport viewport{};
  Color background{10, 12, 20};  ///< With an alpha below 255 the views beneath show through. The main view has none.
  Color border{0, 0, 0, 0};      ///< A line around the inside of the viewport, unless its alpha is 0.
  bool steerable = true;         ///< Whether a drag and the wheel move the eye. They never move `Through`.
  float near_plane = 0;  ///< Nothing closer is drawn. 0 for 1/200 of the way to the target, or 0.1 for `Through`.
  Layers layers{};
  bool shadows = true;  ///< Whether it has those of `Lighting`, if that has any.
};

/// Names an open view. An id is never used again.
enum class ViewId : std::uint32_t { main };

/// The lights of every 3D view. Their colours are linear, and may exceed 1.
struct Lighting {
  glm::vec3 direction{0.35F, -0.8F, -0.5F};  ///< The way that the sun's light travels.
  glm::vec3 sun{0.9F, 0.88F, 0.84F};
  glm::vec3 ambient{0.26F, 0.27F, 0.3F};

  bool shadows = false;  ///< Whether objects keep the sun's light from one another.
  /// How far from a perspective camera they reach. 0 for five times as far as its target, or 100 for `Through`.
  float shadow_distance = 0;
  int shadow_map_size = 2048;  ///< The most texels along the side of each of four maps, from 64 to 8,192.

  bool operator==(const Lighting&) const = default;
};

/// One view of one frame, for an app that draws into it with OpenGL.
struct DrawContext {
  using Function = void (*)();

  ViewId id{};
  glm::mat4 view{1};        ///< From the world to the eye.
  glm::mat4 projection{1};  ///< From the eye to clip space, with the depths that the objects were drawn at.
  Function (*find_function)(const char* name) = nullptr;  ///< Finds an OpenGL function. It suits a loader such as glad.
};

}  // namespace tw
