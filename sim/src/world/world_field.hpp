#pragma once

#include <tickwork/runtime/inspection.hpp>

#include "values/field_route.hpp"
#include "world/store.hpp"

namespace tw::detail {

/// A `FieldPath` whose names have been looked up. It stays valid as the world changes.
class WorldField {
 public:
  enum class Among { components, resources, both };

  /// Throws, listing the valid names, unless the program has such a field. The entity need not have it.
  WorldField(Store& store, const FieldPath& field)
      : WorldField(store, field, field.entity ? Among::components : Among::resources) {}
  WorldField(Store& store, const FieldPath& field, Among among);

  Entity entity() const { return entity_; }

  /// The component or the resource.
  TypeId type() const { return type_; }
  const FieldRoute& route() const { return route_; }
  FieldPath path() const { return {entity_, route_.path()}; }

  /// `require_number` throws if the field can never be a number, saying that it cannot do `what`. `require_past` throws
  /// if history does not hold the field.
  void require_number(std::string_view what) const;
  void require_past(const Store& store) const;

  /// The component or the resource as it is now. Null if it is not there.
  const void* whole_in(const Store& store) const;

  /// Returns nothing if the field is not there.
  std::optional<ValueView> view_in(const Store& store) const;
  std::optional<FieldValue> value_in(const Store& store) const;

 private:
  struct Root {
    TypeId type;
    std::string_view steps;
  };

  static Root find_root(Store& store, std::string_view path, Among among);
  WorldField(Entity entity, Root root)
      : entity_(entity), type_(root.type), route_(root.type->description(), root.steps) {}

  Entity entity_;
  TypeId type_;
  FieldRoute route_;
};

/// A type's name without its namespaces.
std::string_view unqualified(std::string_view name);

}  // namespace tw::detail
