#pragma once

#include <memory>
#include <span>

#include <tickwork/runtime/detail/values.hpp>
#include <tickwork/sim/detail/bytes.hpp>

namespace tw::detail {

/// A resource whose type is forgotten, with what hashes, history and files need to know about it.
struct Resource {
  TypeId type;
  std::shared_ptr<void> object;
  bool rebuilt_each_tick = false;  ///< It is derived from other state, and so no part of it.

  // The type's own functions, if it has them.
  Bytes (*save)(const void*) = nullptr;
  void (*load)(void*, std::span<const std::byte>) = nullptr;

  /// Whether it is part of the state, and can be kept. One with a `std::vector` or a `std::string` may be an app's
  /// scratch space, and so is only if it declares its fields.
  bool is_saved() const;

  /// For one that is saved: a copy of it, or the bytes that its `save` gives. It reuses the memory of `copy`.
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
