#pragma once

#include <memory>

#include <tickwork/runtime/detail/type_info.hpp>

namespace tw::detail {

/// A resource whose type is forgotten, with what the hash needs to know about it.
struct Resource {
  TypeId type;
  std::shared_ptr<void> object;
  bool rebuilt_each_tick = false;  ///< It is derived from other state, and so no part of it.
};

template <class T>
Resource make_resource(T value) {
  Resource resource{type_id<T>, std::make_shared<T>(std::move(value))};
  if constexpr (requires { T::rebuilt_each_tick; }) resource.rebuilt_each_tick = T::rebuilt_each_tick;
  return resource;
}

}  // namespace tw::detail
