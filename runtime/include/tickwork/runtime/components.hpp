// The components that the display understands. An object is drawn if it has a Position and a shape.
// Space is right-handed with y up, and an object looks along -z.
#pragma once

#include <cstdint>

#include <tickwork/runtime/detail/glm.hpp>
#include <tickwork/runtime/entity.hpp>

namespace tw {

static_assert(sizeof(glm::vec3) == 12 && alignof(glm::quat) == 4,
              "Tickwork's components hold GLM's packed types: leave GLM_FORCE_DEFAULT_ALIGNED_GENTYPES undefined, and "
              "name glm::aligned_vec3 where you want one.");

/// Where an object is, relative to its `Parent` if it has one. Blended (interpolated) linearly between ticks.
struct Position : glm::vec3 {
  GLM_CONSTEXPR Position() : glm::vec3(0, 0, 0) {}
  GLM_CONSTEXPR Position(float at_x, float at_y, float at_z = 0) : glm::vec3(at_x, at_y, at_z) {}
  GLM_CONSTEXPR explicit Position(const glm::vec2& at) : glm::vec3(at.x, at.y, 0) {}
  GLM_CONSTEXPR Position(const glm::vec3& at) : glm::vec3(at.x, at.y, at.z) {}
};

// GLM's own `+=` and `-=` would take a type derived from a vector for a scalar.
inline glm::vec3& operator+=(glm::vec3& sum, const Position& position) { return sum += glm::vec3(position); }
inline glm::vec3& operator-=(glm::vec3& sum, const Position& position) { return sum -= glm::vec3(position); }

/// An object's orientation, as a unit quaternion. Blended along the shortest arc.
struct Rotation : glm::quat {
  GLM_CONSTEXPR Rotation() : glm::quat(1, 0, 0, 0) {}
  GLM_CONSTEXPR Rotation(const glm::quat& turn) : glm::quat(turn.w, turn.x, turn.y, turn.z) {}
};

/// An object's scale along its own axes. Blended, except that an axis whose sign changes snaps to the new value.
struct Scale : glm::vec3 {
  GLM_CONSTEXPR Scale() : glm::vec3(1, 1, 1) {}
  GLM_CONSTEXPR explicit Scale(float all) : glm::vec3(all, all, all) {}
  GLM_CONSTEXPR Scale(float by_x, float by_y, float by_z = 1) : glm::vec3(by_x, by_y, by_z) {}
  GLM_CONSTEXPR Scale(const glm::vec3& by) : glm::vec3(by.x, by.y, by.z) {}
};

inline glm::vec3& operator*=(glm::vec3& product, const Scale& scale) { return product *= glm::vec3(scale); }

/// An sRGB colour with straight alpha. Blended. An object without one is white.
struct Color {
  std::uint8_t r = 255;
  std::uint8_t g = 255;
  std::uint8_t b = 255;
  std::uint8_t a = 255;

  constexpr Color with_alpha(std::uint8_t alpha) const { return {r, g, b, alpha}; }
  bool operator==(const Color&) const = default;
};

/// A shape: a ball around the object's position.
struct Sphere {
  float radius = 1;
};

/// A shape: a box centred on the object's position.
struct Box {
  glm::vec3 size{1, 1, 1};  ///< Full edge lengths, not half extents.
};

/// A shape: the id of a mesh or a model that the display holds. An id of zero draws nothing.
struct Mesh {
  std::uint32_t id = 0;

  bool operator==(const Mesh&) const = default;

  /// The app's own model with this number, counted from 0. `Viewer::add_model` returns these ids in order, and
  /// `Viewer::set_model` takes one.
  static constexpr Mesh model(std::uint32_t number) { return {64 + number}; }

  // The built-in meshes. Each is centred on the object's position and is one unit long; use `Scale` to size it.
  static const Mesh cube;
  static const Mesh ball;
  static const Mesh dart;      ///< Points along -z.
  static const Mesh cylinder;  ///< Stands along y.
  static const Mesh cone;      ///< Points along y.
  static const Mesh square;    ///< Lies flat, and is seen from both sides.
};

inline constexpr Mesh Mesh::cube{1};
inline constexpr Mesh Mesh::ball{2};
inline constexpr Mesh Mesh::dart{3};
inline constexpr Mesh Mesh::cylinder{4};
inline constexpr Mesh Mesh::cone{5};
inline constexpr Mesh Mesh::square{6};

/// Keeps an object from being drawn or picked. Its children are not hidden.
struct Hidden {};

/// Makes an object's position, rotation and scale relative to another object's. A chain of parents may have any length.
struct Parent {
  Entity entity;
};

/// The recommended greatest depth of a hierarchy. It is not enforced, but computing a pose costs time for each
/// ancestor.
inline constexpr int max_hierarchy_depth = 256;

/// Makes an entity a camera that looks along its own -z.
struct Lens {
  float field_of_view = 0.8F;     ///< Vertical, in radians.
  float orthographic_height = 0;  ///< If positive, the projection is orthographic and this many units tall.
};

namespace detail {
// clang-format off
template <> inline constexpr Publish publish_as<Position> = Publish::blended;
template <> inline constexpr Publish publish_as<Rotation> = Publish::blended;
template <> inline constexpr Publish publish_as<Scale> = Publish::blended;
template <> inline constexpr Publish publish_as<Color> = Publish::blended;
template <> inline constexpr Publish publish_as<Lens> = Publish::blended;
template <> inline constexpr Publish publish_as<Sphere> = Publish::latest;
template <> inline constexpr Publish publish_as<Box> = Publish::latest;
template <> inline constexpr Publish publish_as<Mesh> = Publish::latest;
template <> inline constexpr Publish publish_as<Parent> = Publish::latest;
template <> inline constexpr Publish publish_as<Hidden> = Publish::latest;
// clang-format on

extern TICKWORK_DESCRIPTION(Position);
extern TICKWORK_DESCRIPTION(Rotation);
extern TICKWORK_DESCRIPTION(Scale);
extern TICKWORK_DESCRIPTION(Color);
extern TICKWORK_DESCRIPTION(Sphere);
extern TICKWORK_DESCRIPTION(Box);
extern TICKWORK_DESCRIPTION(Mesh);
extern TICKWORK_DESCRIPTION(Parent);
}  // namespace detail

}  // namespace tw
