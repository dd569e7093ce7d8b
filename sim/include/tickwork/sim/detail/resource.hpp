#pragma once

#include <memory>
#include <span>

#include <tickwork/runtime/detail/values.hpp>
#include <tickwork/sim/detail/bytes.hpp>

namespace tw::detail {

/// A type-erased resource, with what hashes, history and files need to know about it.
struct Resource {
  TypeId type;
  std::shared_ptr<void> object;
  bool rebuilt_each_tick = false;  ///< It is derived from the state, and so is not part of it.

  // The type's own functions, if it has them.
  Bytes (*save)(const void*) = nullptr;
  void (*load)(void*, std::span<const std::byte>) = nullptr;

  /// Whether the resource is part of the state, and can be captured. A resource with a `std::vector` or a `std::string`
  /// may be an app's scratch space, so it counts only if it declares its fields.
  bool is_saved() const;

  /// Copies a saved resource, or the bytes that its `save` returns, into `copy`, whose memory is reused.
  void copy_to(Values& copy) const;
  void assign(const Values& copy) const;
};

/// Moves from `value`, which may be too large for a second copy on the stack.
template <class T>
Resource make_resource(T& value) {
  Resource resource{type_id<T>, std::make_shared<T>(std::move(value))};
  if constexpr (requires { T::rebuilt_each_tick; }) resource.rebuilt_each_tick = T::rebuilt_each_tick;
  if constexpr (requires(std::span<const std::byte> bytes) { value.save(), value.load(bytes); }) {
    static_assert(
        requires(const T& saved) { Bytes(saved.save()); },
        "A resource's `save` must be const, and return std::vector<std::byte>.");
    resource.save = [](const void* object) { return Bytes(static_cast<const T*>(object)->save()); };
    resource.load = [](void* object, std::span<const std::byte> bytes) { static_cast<T*>(object)->load(bytes); };
  }
  return resource;
}

}  // namespace tw::detail
