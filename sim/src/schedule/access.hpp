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
  std::span<const Term> selection{};  ///< For a component: the terms that say of which entities.
};

std::vector<Use> uses_of(std::span<const Term> terms);

/// Why a system with the `later` uses cannot run beside one with the `earlier`, or nothing if it can.
std::optional<std::string> conflict_between(std::span<const Use> earlier, std::span<const Use> later);

/// What is unsafe about one system's own parameters, and the way out, or nothing.
std::optional<std::string> conflict_within(std::span<const Use> uses);

}  // namespace tw::detail
