#pragma once

#include <deque>
#include <string>
#include <vector>

#include "world/column.hpp"
#include "world/type_registry.hpp"

namespace tw::detail {

/// A type that an entity of the world has had, with its column in each table.
class Component : public ColumnsByTable {
 public:
  Component(TypeId type, const std::string& name) : type_(type), name_(&name) {}

  TypeId type() const { return type_; }
  const std::string& name() const { return *name_; }
  bool is_tag() const { return type_->size == 0; }

  /// Its place in the order of names.
  std::size_t rank() const { return rank_; }

  /// Null if the table lacks it. For a tag it is the table's ids, which must not be written.
  TableColumn* column_in(std::uint32_t table) const { return static_cast<TableColumn*>(in(table)); }
  void set_column(std::uint32_t table, TableColumn* column);

 private:
  friend class Components;

  TypeId type_;
  const std::string* name_;
  std::size_t rank_ = 0;
  std::vector<ColumnView*> by_table_;
};

/// The components of one world. They never move.
class Components {
 public:
  /// Keeps `view` up to date.
  Components(TypeRegistry& types, ComponentsByType& view);

  /// Null if no entity has had it.
  Component* find(TypeId type) const {
    Component* known = find_by_address(type);
    return known ? known : find_by_name(type);
  }

  /// Registers the type if it is new. Throws if another type has its name.
  Component& of(TypeId type) {
    Component* known = find_by_address(type);
    return known ? *known : add(type);
  }

  /// In the order in which they were registered.
  const std::deque<Component>& all() const { return all_; }

 private:
  Component* find_by_address(TypeId type) const {
    return static_cast<Component*>(view_.entry_of(type.address()).columns);
  }
  Component* find_by_name(TypeId type) const;
  Component& add(TypeId type);
  void index(ComponentsByType::Entry entry);

  TypeRegistry& types_;
  ComponentsByType& view_;
  std::deque<Component> all_;
  const char* sole_module_ = nullptr;  // Null unless a single module describes all the components.
  std::vector<ComponentsByType::Entry> entries_;
  std::size_t entry_count_ = 0;
};

}  // namespace tw::detail
