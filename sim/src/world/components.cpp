#include "world/components.hpp"

#include <algorithm>

namespace tw::detail {

void Component::set_column(std::uint32_t table, TableColumn* column) {
  if (table >= by_table_.size()) by_table_.resize(table + 1);
  by_table_[table] = column;
  columns = by_table_.data();
  count = by_table_.size();
}

Components::Components(TypeRegistry& types, ComponentsByType& view) : types_(types), view_(view), entries_(64) {
  view_ = {entries_.data(), entries_.size() - 1};
}

/// Only another module can describe one of the types at another address.
Component* Components::find_by_name(TypeId type) const {
  if (type->module == sole_module_) return nullptr;
  const auto found = std::ranges::find(all_, type, &Component::type);
  return found == all_.end() ? nullptr : const_cast<Component*>(&*found);
}

Component& Components::add(TypeId type) {
  Component* component = find_by_name(type);
  if (!component) {
    component = &all_.emplace_back(type, types_.name_of(type));
    for (Component& other : all_) {
      if (&other != component) ++(other.name() < component->name() ? *component : other).rank_;
    }
    sole_module_ = all_.size() == 1 || sole_module_ == type->module ? type->module : nullptr;
  }
  index({type.address(), component});
  return *component;
}

void Components::index(ComponentsByType::Entry entry) {
  const auto insert = [this](ComponentsByType::Entry added) {
    entries_[&view_.entry_of(added.type) - entries_.data()] = added;
  };
  if (8 * ++entry_count_ > entries_.size()) {
    const auto old = std::exchange(entries_, std::vector<ComponentsByType::Entry>(2 * entries_.size()));
    view_ = {entries_.data(), entries_.size() - 1};
    for (const ComponentsByType::Entry& known : old) {
      if (known.type) insert(known);
    }
  }
  insert(entry);
}

}  // namespace tw::detail
