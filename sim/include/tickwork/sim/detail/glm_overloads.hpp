// GLM mistakes a type that is derived from a vector for a scalar. These overloads pass Position, Scale and Rotation on
// as their base types. Each has the signature of GLM's scalar version, and wins by its constraint alone.
#pragma once

#include <concepts>
#include <glm/common.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/geometric.hpp>

#include <tickwork/runtime/components.hpp>

namespace tw::detail {

template <class T>
concept VectorComponent = std::same_as<T, Position> || std::same_as<T, Scale>;

template <class T>
concept GlmComponent = VectorComponent<T> || std::same_as<T, Rotation>;

template <class T>
using GlmBase = std::conditional_t<VectorComponent<T>, glm::vec3, glm::quat>;

}  // namespace tw::detail

// NOLINTBEGIN(readability-identifier-naming): the names are GLM's
// clang-format off
namespace glm {

template <tw::detail::VectorComponent V> vec3 abs(V v) { return abs(vec3(v)); }
template <tw::detail::VectorComponent V> vec3 sign(V v) { return sign(vec3(v)); }
template <tw::detail::VectorComponent V> vec3 fract(V v) { return fract(vec3(v)); }
template <tw::detail::VectorComponent V> vec3 roundEven(V v) { return roundEven(vec3(v)); }
template <tw::detail::VectorComponent V> vec3 min(V a, V b) { return min(vec3(a), vec3(b)); }
template <tw::detail::VectorComponent V> vec3 max(V a, V b) { return max(vec3(a), vec3(b)); }
template <tw::detail::VectorComponent V> vec3 mod(V a, V b) { return mod(vec3(a), vec3(b)); }
template <tw::detail::VectorComponent V> vec3 step(V edge, V v) { return step(vec3(edge), vec3(v)); }
template <tw::detail::VectorComponent V> vec3 clamp(V v, V low, V high) { return clamp(vec3(v), vec3(low), vec3(high)); }
template <tw::detail::VectorComponent V> vec3 smoothstep(V a, V b, V v) { return smoothstep(vec3(a), vec3(b), vec3(v)); }
template <tw::detail::VectorComponent V, class Share> vec3 mix(V a, V b, Share t) { return mix(vec3(a), vec3(b), t); }
template <tw::detail::VectorComponent V> float distance(const V& a, const V& b) { return distance(vec3(a), vec3(b)); }
template <tw::detail::VectorComponent V> vec3 reflect(const V& v, const V& n) { return reflect(vec3(v), vec3(n)); }
template <tw::detail::GlmComponent V> float length(V v) { return length(tw::detail::GlmBase<V>(v)); }
template <tw::detail::GlmComponent V> float dot(V a, V b) { return dot(tw::detail::GlmBase<V>(a), tw::detail::GlmBase<V>(b)); }

}  // namespace glm

namespace tw {

// These are templates so that those of components.hpp still take a braced list.
template <class = void> glm::vec3& operator*=(glm::vec3& v, const Position& by) { return v *= glm::vec3(by); }
template <class = void> glm::vec3& operator/=(glm::vec3& v, const Position& by) { return v /= glm::vec3(by); }
template <class = void> glm::vec3& operator+=(glm::vec3& v, const Scale& by) { return v += glm::vec3(by); }
template <class = void> glm::vec3& operator-=(glm::vec3& v, const Scale& by) { return v -= glm::vec3(by); }
template <class = void> glm::vec3& operator/=(glm::vec3& v, const Scale& by) { return v /= glm::vec3(by); }
template <class = void> glm::quat& operator*=(glm::quat& q, const Rotation& by) { return q *= glm::quat(by); }

}  // namespace tw
// clang-format on
// NOLINTEND(readability-identifier-naming)
