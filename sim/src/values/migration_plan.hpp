// How the values of a type that a file describes become those of the program's type. It is worked out once, from the
// two descriptions alone, so a change that cannot be matched is refused whatever the values are.
#pragma once

#include <deque>
#include <map>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/loading.hpp>

namespace tw::detail {

/// Why values cannot be loaded. It does not name the file.
class Unloadable : public Error {
 public:
  using Error::Error;
};

/// How one stored value becomes one of the program's.
struct MigrationStep {
  enum class Op {
    copy,         ///< Its encoding is its memory.
    skip,         ///< Only its conversions read it.
    raw,          ///< The file has the memory of a type whose fields it did not know.
    number,       ///< Also a bool, and a duration in the same unit.
    rescale,      ///< A duration, into a finer unit.
    enumeration,  ///< By the names of its enumerators.
    structure,
    sequence,         ///< From an array, a list, a text or an optional.
    terminated_text,  ///< From an array of letters, up to the first zero.
    wrap,             ///< Into an optional.
    variant,
  };

  /// A stored field or alternative. With no step it has no counterpart.
  struct Part {
    const MigrationStep* step = nullptr;
    std::size_t index = 0;  ///< The index of the counterpart.
  };

  struct Converter {
    const MigrationStep* to_old;
    TypeId old;
    const std::function<void(const void*, void*)>* run;
  };

  const TypeDescription* from;
  const TypeDescription* to;
  std::string path;
  Op op = Op::skip;
  std::vector<Part> parts{};
  const MigrationStep* element = nullptr;
  std::int64_t factor = 1;  ///< The multiplier of `rescale`.
  std::vector<Converter> converters{};
};

/// `factor` is above zero.
constexpr bool product_overflows(std::int64_t number, std::int64_t factor) {
  return number > INT64_MAX / factor || number < INT64_MIN / factor;
}

/// Owns the steps that it plans. The descriptions, the options and the report must outlive it.
class MigrationPlanner {
 public:
  /// Throws if a conversion could never apply.
  MigrationPlanner(const LoadOptions& options, LoadReport& report);

  /// Throws `Unloadable`, with the type and the field.
  const MigrationStep& plan(const TypeDescription& stored, const TypeDescription& current);

  /// Whether the last plan leaves part of a value as its default.
  bool uses_defaults() const { return uses_defaults_; }

 private:
  using Op = MigrationStep::Op;

  /// Where a value lies within the type that is being planned.
  struct Site {
    std::string path;
    bool has_default;  ///< It starts as its type's default, or as part of one.
    int depth;

    Site inside(const std::string& suffix) const { return {path + suffix, has_default, depth + 1}; }
    Site held(const TypeDescription& type) const { return {path, type.traits.construct != nullptr, depth + 1}; }
  };

  const MigrationStep& plan(const TypeDescription& from, const TypeDescription& to, const Site& site);
  void choose_op(MigrationStep& step, const Site& site);
  void plan_structure(MigrationStep& step, const Site& site, const std::vector<const FieldDescription*>& converted);
  void plan_sequence(MigrationStep& step, const Site& site);
  void plan_variant(MigrationStep& step, const Site& site);
  const MigrationStep& plan_old(const Conversion& conversion, const TypeDescription& from, const TypeDescription& to,
                                const Site& site);
  const MigrationStep& plan_picking(const TypeDescription& old, const TypeDescription& from, const TypeDescription& to,
                                    const Site& site);
  void refuse_if_a_conversion_wants(const MigrationStep& step, const FieldDescription& dropped) const;
  void note_default(const Site& site, bool may_be_converted);
  static bool applies(const Conversion& conversion, const TypeDescription& from, const TypeDescription& to);

  const LoadOptions& options_;
  LoadReport& report_;
  std::deque<MigrationStep> steps_;
  std::map<std::pair<const TypeDescription*, const TypeDescription*>, const MigrationStep*> lists_;
  bool uses_defaults_ = false;
};

/// Adds a line to a report, unless it is there.
void add_once(std::vector<std::string>& lines, std::string line);

}  // namespace tw::detail
