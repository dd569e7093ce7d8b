#pragma once

#include <map>

#include "engine.hpp"
#include "files/type_table.hpp"
#include "files/value_reader.hpp"

namespace tw::detail {

/// Finds the program's component for a name in a file.
class ComponentNames {
 public:
  ComponentNames(Engine& engine, const FrameReader& in)
      : engine_(engine), types_(engine.store().types.possible_components(in.version() < 2)) {}

  /// Returns null if no type has the name, or if several have it and none of them is in use.
  TypeId find(const std::string& name) const;
  bool has_any(const std::string& name) const { return types_.contains(name); }

 private:
  Engine& engine_;
  const std::multimap<std::string, TypeId>& types_;
};

/// Reads the entities of a state. The engine's own entities do not change.
EntityImage read_entities(ValueReader& values, TypeTable& types, Engine& engine);

}  // namespace tw::detail
