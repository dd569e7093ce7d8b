#include "world/type_registry.hpp"

#include <fmt/format.h>
#include <algorithm>

#include <tickwork/runtime/error.hpp>

namespace tw::detail {

const std::string& TypeRegistry::name_of(TypeId type) {
  if (const auto known = names_.find(type.address()); known != names_.end()) return *known->second;
  const auto& [name, owner] = *types_.emplace(type->name(), type).first;
  if (owner != type) {
    throw Error(
        fmt::format("two types are called {}: give one a `static constexpr std::string_view stable_name`", name));
  }
  names_[type.address()] = &name;
  return name;
}

TypeId TypeRegistry::named(const std::string& name) const {
  const auto found = types_.find(name);
  return found == types_.end() ? nullptr : found->second;
}

void TypeRegistry::add_catalogue(Catalogue catalogue) {
  if (std::ranges::count(catalogues_, catalogue) == 0) catalogues_.push_back(catalogue);
}

const std::multimap<std::string, TypeId>& TypeRegistry::possible_components(bool format_1_names) {
  std::vector<TypeId> types;
  for (const Catalogue catalogue : catalogues_) std::ranges::copy(catalogue(), std::back_inserter(types));
  auto& [listed, by_name] = possible_[format_1_names ? 1 : 0];
  if (std::ranges::equal(types, listed, {}, &TypeId::address, &TypeId::address)) return by_name;

  by_name.clear();
  for (const TypeId type : types) {
    // Avoid building descriptions here: a file uses few of these types, and an unused one may be wrongly declared.
    std::string name = format_1_names ? type->format_1_name() : to_name(*type->name_parts);
    const auto [first, last] = by_name.equal_range(name);
    if (std::none_of(first, last, [type](const auto& entry) { return entry.second == type; }))
      by_name.emplace_hint(last, std::move(name), type);
  }
  listed = std::move(types);
  return by_name;
}

}  // namespace tw::detail
