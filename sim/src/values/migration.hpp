#pragma once

#include <span>

#include <tickwork/runtime/detail/function_ref.hpp>

#include "values/migration_plan.hpp"

namespace tw::detail {

/// Decodes stored values into one of the program's types. It trusts none of their bytes.
class Migration {
 public:
  /// Called with the size of memory that is about to be allocated. It may throw.
  using Claim = FunctionRef<void(std::size_t)>;

  /// Throws `Unloadable` if the types cannot be matched. The planner must outlive it.
  Migration(MigrationPlanner& planner, const TypeDescription& stored, TypeId type)
      : step_(&planner.plan(stored, type->description())), uses_defaults_(planner.uses_defaults()), type_(type) {}

  TypeId type() const { return type_; }

  /// Throws `Unloadable` unless `bytes` holds exactly `count` values. The objects at `values` must already be
  /// constructed, unless they are plain data.
  void read(std::span<const std::byte> bytes, std::byte* values, std::size_t count, Claim claim) const;

 private:
  const MigrationStep* step_;
  bool uses_defaults_;
  TypeId type_;
};

}  // namespace tw::detail
