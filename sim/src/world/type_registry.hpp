#pragma once

#include <array>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include <tickwork/sim/detail/type_registration.hpp>

namespace tw::detail {

/// The types of one world, by name. Names put things in order and stand for types in files, so no two may share one.
class TypeRegistry {
 public:
  /// Registers the type if it is new. Throws if another type has its name.
  const std::string& name_of(TypeId type);

  /// The component or resource of that name that the world has had, or null.
  TypeId named(const std::string& name) const;

  /// Notes where else components may be registered.
  void add_catalogue(Catalogue catalogue);

  /// Every type that a file could name as a component, each once. Valid until the next call.
  const std::multimap<std::string, TypeId>& possible_components(bool format_1_names);

 private:
  struct Possible {
    std::vector<TypeId> listed;
    std::multimap<std::string, TypeId> by_name;
  };

  std::array<Possible, 2> possible_;  // By current names, and by those of format 1.
  std::map<std::string, TypeId> types_;
  std::unordered_map<const void*, const std::string*> names_;  // By `TypeId::address`.
  std::vector<Catalogue> catalogues_{&registered_types};
};

}  // namespace tw::detail
