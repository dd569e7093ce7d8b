// A file names its components, and may hold one that this run has not spawned yet. So each type that a program uses as
// a component anywhere registers itself as the program starts, and no app has to keep a list.
#pragma once

#include <vector>

#include <tickwork/runtime/detail/type_info.hpp>

namespace tw::detail {

class TypeRegistration {
 public:
  explicit TypeRegistration(TypeId type);
  TypeRegistration(const TypeRegistration&) = delete;
  TypeRegistration& operator=(const TypeRegistration&) = delete;
  ~TypeRegistration();

 private:
  TypeId type_;
};

template <class T>
inline const TypeRegistration type_registration{type_id<T>};

/// Every type that has registered with this copy of the library; a plugin may have another. Any thread.
std::vector<TypeId> registered_types();

using Catalogue = std::vector<TypeId> (*)();

}  // namespace tw::detail
