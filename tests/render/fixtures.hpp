// What the viewer's tests share: a writer of snapshots, a viewer that fails the test on any OpenGL message, and ways to
// examine a picture.
#pragma once

#include <gmock/gmock.h>

#include <array>
#include <glm/geometric.hpp>
#include <ostream>

#include <tickwork/render.hpp>

namespace tw {

inline std::ostream& operator<<(std::ostream& out, Color color) {
  return out << "rgb(" << +color.r << ", " << +color.g << ", " << +color.b << ")";
}
inline std::ostream& operator<<(std::ostream& out, Entity entity) { return out << "entity " << entity.index; }
inline std::ostream& operator<<(std::ostream& out, const Image& image) {
  return out << image.width << "x" << image.height;
}

namespace test {

inline constexpr Color black{0, 0, 0};
inline constexpr Color white{255, 255, 255};
inline constexpr Color red{255, 0, 0};
inline constexpr Color green{0, 255, 0};
inline constexpr Color blue{0, 0, 255};

/// Shows every colour as it is.
inline const Lighting unlit{.sun = {0, 0, 0}, .ambient = {1, 1, 1}};

/// Looks down -z. In a picture 100 pixels tall a unit is a pixel, and the origin is in the middle.
inline const Camera ortho_camera{.position = {0, 0, 500}, .lens = {.orthographic_height = 100}};

constexpr Entity id(std::uint32_t index) { return {index, 1}; }

/// Writes one tick after another, an object at a time.
class Script {
 public:
  template <class... Components>
  Script& add(std::uint32_t index, const Components&... components) {
    builder_.add(std::array{id(index)}, std::array{components}...);
    return *this;
  }

  SnapshotBuilder& builder() { return builder_; }

  /// Ends the tick, and returns a frame `alpha` of the way to it from the one before.
  Frame tick(float alpha = 1) {
    moment_ = {moment_.tick + 1, moment_.time + tick_length(60)};
    return {.snapshot = builder_.finish(moment_), .alpha = alpha, .target = moment_.time};
  }

 private:
  SnapshotBuilder builder_;
  Moment moment_;
};

/// Returns `options` with an offscreen surface and a black background. Any OpenGL message fails the test.
inline ViewerOptions test_options(ViewerOptions options) {
  options.offscreen = true;
  options.background = black;
  options.on_gl_message = [](std::string_view message) { ADD_FAILURE() << "OpenGL: " << message; };
  return options;
}

/// A 2D view in which a unit is a pixel, and the origin is the top left corner.
inline ViewerOptions in_2d(glm::ivec2 size = {200, 100}) {
  return {.size = size, .camera = Camera2D{.center = glm::vec2(size) / 2.0F}};
}

/// An unlit viewer, which by default shows 200 by 100 pixels through `ortho_camera`.
class UnlitViewer : public Viewer {
 public:
  explicit UnlitViewer(ViewerOptions options = {.size = {200, 100}, .camera = ortho_camera})
      : Viewer(test_options(std::move(options))) {
    stage().lighting() = unlit;
  }
};

inline int difference(Color a, Color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

MATCHER_P(LooksLike, color, "") { return difference(arg, color) <= 2; }  // NOLINT(readability-identifier-naming)

/// The pixels of a picture that are close to one colour.
struct Blob {
  int area = 0;
  glm::vec2 center{0, 0};
  glm::ivec2 low{1 << 20, 1 << 20};
  glm::ivec2 high{-1, -1};

  glm::ivec2 size() const { return high - low + 1; }
};

/// The default tolerance takes in the pixels that are at least half covered, on black.
inline Blob find_blob(const Image& image, Color color, int tolerance = 67) {
  Blob blob;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (difference(image.at(x, y), color) > tolerance) continue;
      ++blob.area;
      blob.center += glm::vec2(x, y) + 0.5F;
      blob.low = glm::min(blob.low, {x, y});
      blob.high = glm::max(blob.high, {x, y});
    }
  }
  blob.center /= static_cast<float>(blob.area);
  return blob;
}

/// Matches a point within `tolerance` of (x, y).
inline auto is_near(float x, float y, float tolerance = 0.3F) {
  return testing::AllOf(testing::ResultOf([](glm::vec2 at) { return at.x; }, testing::FloatNear(x, tolerance)),
                        testing::ResultOf([](glm::vec2 at) { return at.y; }, testing::FloatNear(y, tolerance)));
}

}  // namespace test
}  // namespace tw
