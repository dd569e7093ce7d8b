#include "world/world_field.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tickwork/runtime/error.hpp>

#include "values/value_text.hpp"

namespace tw::detail {
namespace {

using NamedTypes = std::multimap<std::string, TypeId>;

NamedTypes types_in(Store& store, WorldField::Among among) {
  NamedTypes types;
  for (const Resource& resource : store.resources.all()) {
    if (among != WorldField::Among::components) types.emplace(resource.type->name(), resource.type);
  }
  for (const Component& component : store.entities.tables().components().all()) {
    if (among != WorldField::Among::resources && !types.contains(component.name()))
      types.emplace(component.name(), component.type());
  }
  return types;
}

/// The types whose name, whole or else unqualified, is the longest that `path` starts with, and how long that is.
std::pair<std::vector<TypeId>, std::size_t> best_fits(const NamedTypes& types, std::string_view path) {
  std::vector<TypeId> best;
  std::pair<std::size_t, bool> best_fit;
  for (const auto& [name, type] : types) {
    const bool is_whole = lies_within(path, name);
    if (type == type_id<Entity> || (!is_whole && !lies_within(path, unqualified(name)))) continue;
    const std::pair fit((is_whole ? name : unqualified(name)).size(), is_whole);
    if (fit > best_fit) best.clear();
    if (fit >= best_fit) best.push_back(type);
    best_fit = std::max(best_fit, fit);
  }
  return {best, best_fit.first};
}

}  // namespace

std::string_view unqualified(std::string_view name) {
  const std::size_t colons = name.substr(0, name.find('<')).rfind("::");
  return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

WorldField::WorldField(Store& store, const FieldPath& field, Among among)
    : WorldField(field.entity, find_root(store, field.path, among)) {}

WorldField::Root WorldField::find_root(Store& store, std::string_view path, Among among) {
  const NamedTypes known = types_in(store, among);
  auto [fits, length] = best_fits(known, path);
  if (fits.empty() && among != Among::resources)  // No entity has had it yet.
    std::tie(fits, length) = best_fits(store.types.possible_components(false), path);
  if (fits.size() == 1) return {fits[0], path.substr(length)};

  std::vector<std::string> names;
  for (const TypeId type : fits) names.push_back(printable(type->name()));
  if (!fits.empty())
    throw Error(fmt::format("'{}' may mean {}: give the whole name", printable(path), fmt::join(names, " or ")));
  for (const auto& [name, type] : known) {
    if (type != type_id<Entity>) names.push_back(printable(name));
  }
  constexpr std::array kinds{"component", "resource", "component or resource"};
  throw Error(fmt::format("'{}' names no {}{}: the world has {}", printable(path), kinds.at(static_cast<int>(among)),
                          among == Among::resources ? ", and a component needs an entity" : "",
                          names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "))));
}

void WorldField::require_number(std::string_view what) const {
  if (!route_.may_end_in_a_number())
    throw Error(fmt::format("{} is no number, so it cannot {}: name one of its parts", printable(route_.path()), what));
}

void WorldField::require_past(const Store& store) const {
  if (!entity_ && store.resources.find(type_)->rebuilt_each_tick)
    throw Error(fmt::format("{} is rebuilt in each tick, so history does not hold it", printable(type_->name())));
}

const void* WorldField::whole_in(const Store& store) const {
  if (entity_) return store.entities.find(entity_, type_);
  const Resource* resource = store.resources.find(type_);
  return resource ? resource->object.get() : nullptr;
}

std::optional<ValueView> WorldField::view_in(const Store& store) const {
  const void* whole = whole_in(store);
  return whole ? route_.follow(whole) : std::nullopt;
}

std::optional<FieldValue> WorldField::value_in(const Store& store) const {
  const std::optional<ValueView> view = view_in(store);
  return view ? std::optional(to_field_value(*view, route_.name(), route_.path())) : std::nullopt;
}

}  // namespace tw::detail
