// Cameras, viewports and lighting. These are plain values, and any thread may use them.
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

/// A camera that frames the whole scene from above, at an angle. At the first tick that has something to show, it is
/// replaced by a `Camera`, or by a `Camera2D` if all the objects are 2D.
struct Overview {
  Lens lens{.field_of_view = 0.5F};
};

/// A free camera. Dragging the mouse orbits it around `target`, and the wheel moves it closer or farther.
struct Camera {
  glm::vec3 position{0, 0, 10};
  glm::vec3 target{0, 0, 0};
  glm::vec3 up{0, 1, 0};
  Lens lens{};
};

/// A third-person camera that follows an entity's interpolated position. It looks the way that the entity faces or, if
/// the entity has no `Rotation`, the way that it moves.
struct Chase {
  Entity entity;
  glm::vec3 offset{0, 20, 40};                    ///< To the entity's right, above it and behind it.
  Duration lag = std::chrono::milliseconds(150);  ///< How long the camera takes to swing most of the way round.
  Lens lens{};
};

/// A first-person camera that looks along an entity's local -z, through the entity's `Lens`.
struct Through {
  Entity entity;
};

/// A camera that makes its view 2D: the view shows circles, rectangles, sprites and text, and no 3D shapes. x runs
/// right and y runs down. The camera pans in whole pixels, so nothing shimmers. Dragging the mouse pans it, and the
/// wheel zooms.
struct Camera2D {
  glm::vec2 center{0, 0};  ///< The world position in the middle of the view.
  float zoom = 1;          ///< Pixels per world unit, unless `fit` is set.
  glm::vec2 fit{0, 0};     ///< If positive, a zoom of 1 is the closest that shows this many units across and down.
  Entity follow{};         ///< If set, the centre is wherever this entity is drawn.
};

/// The camera of a view.
using Eye = std::variant<Overview, Camera, Chase, Through, Camera2D>;

/// A rectangle of the picture that adapts to the picture's size. Each corner is a fraction of the picture, from the top
/// left, plus an offset in points. A point is one pixel times the monitor's content scale.
struct Viewport {
  glm::vec2 min{0, 0};
  glm::vec2 max{1, 1};
  glm::vec2 min_offset{0, 0};
  glm::vec2 max_offset{0, 0};

  /// Returns a viewport of `size` points in a corner of the picture, `margin` points from the edges. The lower right
  /// `corner` is {1, 1}.
  static Viewport inset(glm::vec2 size, glm::vec2 corner = {1, 1}, float margin = 10);
};

/// A layer mask: it selects the objects that a 2D or 3D view shows, by their `Layer::order`. An object with no `Layer`
/// has order 0. The default shows every layer.
class LayerMask {
 public:
  static constexpr std::size_t max_ranges = 8;

  /// One order, or all the orders from `low` to `high` inclusive.
  struct Range {
    constexpr Range(std::int32_t order = 0) : low(order), high(order) {}
    constexpr Range(std::int32_t first, std::int32_t last) : low(first), high(last) {}
    bool operator==(const Range&) const = default;

    std::int32_t low;
    std::int32_t high;
  };

  LayerMask() = default;

  /// Shows only the listed orders, or all but those, as in `only({-1, {10, 19}})`. Both functions throw if there are
  /// more than `max_ranges` ranges.
  static LayerMask only(std::initializer_list<Range> ranges) { return {ranges, true}; }
  static LayerMask except(std::initializer_list<Range> ranges) { return {ranges, false}; }

  /// Whether objects of this order are shown.
  bool contains(std::int32_t order) const {
    for (std::size_t i = 0; i < count_; ++i) {
      if (order >= ranges_[i].low && order <= ranges_[i].high) return listed_are_shown_;
    }
    return !listed_are_shown_;
  }

  bool operator==(const LayerMask&) const = default;

 private:
  LayerMask(std::initializer_list<Range> ranges, bool listed_are_shown);

  std::array<Range, max_ranges> ranges_{};
  std::uint8_t count_ = 0;
  bool listed_are_shown_ = false;
};

/// A camera and the viewport that it draws into. Views are drawn in the order in which they were opened.
struct View {
  Eye eye{};
  Viewport viewport{};
  /// With an alpha below 255, the views beneath show through. The main view ignores the alpha.
  Color background{10, 12, 20};
  Color border{0, 0, 0, 0};  ///< The colour of a line just inside the viewport. An alpha of 0 draws none.
  bool steerable = true;     ///< Whether a drag and the wheel move the eye. They never move `Through`.
  /// Nothing closer than this is drawn. 0 selects 1/200 of the distance to the target, or 0.1 for `Through`.
  float near_plane = 0;
  LayerMask layers{};
  bool shadows = true;  ///< Whether this view draws shadows when `Lighting::shadows` is set.
};

/// Identifies an open view. An id is never reused.
enum class ViewId : std::uint32_t { main };

/// The lights that all 3D views share. Their colours are linear, and may exceed 1.
struct Lighting {
  glm::vec3 direction{0.35F, -0.8F, -0.5F};  ///< The direction in which the sun's light travels.
  glm::vec3 sun{0.9F, 0.88F, 0.84F};
  glm::vec3 ambient{0.26F, 0.27F, 0.3F};

  bool shadows = false;  ///< Whether objects cast shadows in the sun's light.
  /// How far from a perspective camera shadows are drawn. 0 selects five times the distance to the camera's target, or
  /// 100 for `Through`.
  float shadow_distance = 0;
  int shadow_map_size = 2048;  ///< The largest side of each shadow cascade, from 64 to 8,192 texels.
  /// The most cascades that a view has, from 1 to 4. Each takes a render pass. One suits a camera that looks down from
  /// above, because all that it sees is at a similar distance. Orthographic and very narrow views ignore this.
  int shadow_cascades = 4;
  /// Whether shadow edges are filtered over four lookups. A single lookup is cheaper, and gives more jagged edges.
  bool soft_shadows = true;

  bool operator==(const Lighting&) const = default;
};

/// Describes one view of one frame, for an app that draws into it with OpenGL.
struct DrawContext {
  using Function = void (*)();

  ViewId id{};
  glm::mat4 view{1};        ///< From world space to eye space.
  glm::mat4 projection{1};  ///< From eye space to clip space, with the same depths as the viewer's objects.
  Function (*find_function)(const char* name) = nullptr;  ///< Looks up an OpenGL function, for a loader such as glad.
};

}  // namespace tw
