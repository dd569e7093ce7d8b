#pragma once

#include <compare>
#include <cstdint>

#include <tickwork/runtime/detail/type_info.hpp>

namespace tw {

/// The id of an object. Indices are reused, each time with a higher generation, so the id of a dead object never refers
/// to a living one. `Entity{}` is the null id.
struct Entity {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  explicit operator bool() const { return generation != 0; }
  auto operator<=>(const Entity&) const = default;
};

template <>
inline constexpr detail::Publish detail::publish_as<Entity> = detail::Publish::latest;

namespace detail {
extern TICKWORK_DESCRIPTION(Entity);
}

}  // namespace tw
