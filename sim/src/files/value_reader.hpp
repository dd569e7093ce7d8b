#pragma once

#include <tickwork/runtime/detail/values.hpp>

#include "files/frames.hpp"
#include "values/migration.hpp"

namespace tw::detail {

/// Turns a file's values into the program's, and refuses the file, by its name, where that cannot be done.
class ValueReader {
 public:
  /// Reads a recording, whose types must be unchanged.
  explicit ValueReader(FrameReader& in) : in_(in), exact_(true) {}

  /// Reads a save, whose types are migrated.
  ValueReader(FrameReader& in, LoadOptions options) : in_(in), options_(std::move(options)) {}

  FrameReader& in() const { return in_; }
  LoadReport& report() { return report_; }
  bool is_for_a_save() const { return !exact_; }

  /// What the file calls one of the program's types.
  std::string name_of(TypeId type) const { return in_.version() < 2 ? type->format_1_name() : type->name(); }

  /// Whether the app has asked to leave out a component or a resource. If so, it is added to the report.
  bool drops(const std::string& name);

  /// `stored` must outlive the migration.
  Migration migration(const TypeDescription& stored, TypeId type);

  /// As `Migration::read`.
  void read(const Migration& migration, std::span<const std::byte> bytes, std::byte* values, std::size_t count) const;
  Values read(const Migration& migration, std::span<const std::byte> bytes, std::size_t count = 1) const;

 private:
  [[noreturn]] void refuse(const Unloadable& error) const;

  FrameReader& in_;
  bool exact_ = false;
  LoadOptions options_;
  LoadReport report_;
  MigrationPlanner planner_{options_, report_};
};

}  // namespace tw::detail
