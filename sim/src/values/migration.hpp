#pragma once

#include <span>

#include <tickwork/runtime/detail/function_ref.hpp>

#include "values/migration_plan.hpp"

namespace tw::detail {

/// Reads encoded values as those of one of the program's types. It trusts none of their bytes.
class Migration {
 public:
  /// Is told of memory that is about to be taken, and may throw.
  using Claim = FunctionRef<void(std::size_t)>;

  /// Throws `Unloadable` if the types cannot be matched. The planner must outlive it.
  Migration(MigrationPlanner& planner, const TypeDescription& stored, TypeId type)
      : step_(&planner.plan(stored, type->description())), uses_defaults_(planner.uses_defaults()), type_(type) {}

  TypeId type() const { return type_; }

  /// `bytes` must be `count` values, or throws `Unloadable`. Those at `values` are alive, unless they are plain.
  void read(std::span<const std::byte> bytes, std::byte* values, std::size_t count, Claim claim) const;

 private:
  const MigrationStep* step_;
  bool uses_defaults_;
  TypeId type_;
};

}  // namespace tw::detail
