// What systems touch, and when two of them conflict. Pure functions of their signatures.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tickwork/sim/detail/term.hpp>

namespace tw::detail {

/// One thing that a system reads or writes.
struct Use {
  enum class Kind { component, resource, event, captures, world };

  Kind kind;
  TypeId type{};
  bool writes = false;
  std::span<const Term> selection{};  ///< For a component: the terms that select its entities.
  bool own_entity = false;            ///< It is a component of the entity that the system is called for.
};

std::vector<Use> uses_of(std::span<const Term> terms);

/// Why a system with the `later` uses cannot run at the same time as one with the `earlier`, or nothing if it can.
std::optional<std::string> conflict_between(std::span<const Use> earlier, std::span<const Use> later);

/// Whether they have a conflict that running both on one entity before the next would not settle.
bool conflict_across_entities(std::span<const Use> earlier, std::span<const Use> later);

/// Whether the two systems may both take the same component of the same entity.
bool share_a_column(std::span<const Use> a, std::span<const Use> b);

/// What is unsafe about one system's own parameters, and how to fix it, or nothing.
std::optional<std::string> conflict_within(std::span<const Use> uses);

}  // namespace tw::detail
