#include "values/difference.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "values/encoding.hpp"

namespace tw::detail {
namespace {

class TypeComparison {
 public:
  using Finding = std::optional<std::string>;

  explicit TypeComparison(Likeness likeness) : likeness_(likeness) {}

  Finding compare(const TypeDescription& stored, const TypeDescription& current, const std::string& path, int depth) {
    if (depth > max_value_depth) return path + " lies too deep";
    if (!seen_.emplace(&stored, &current).second) return {};
    const bool has_own_rules = stored.kind == TypeKind::structure || stored.kind == TypeKind::enumeration;
    if (likeness_ == Likeness::by_name && has_own_rules && stored.name == current.name) return {};
    const auto change = [&] { return fmt::format("{} was {}, and is {}", path, stored.name, current.name); };
    if (stored.kind != current.kind || !has_same_shape(stored, current)) return change();
    if (Finding found = compare_fields(stored, current, path, depth)) return found;
    for (const Enumerator& name : stored.enumerators) {
      if (!current.enumerators.empty() && std::ranges::count(current.enumerators, name) == 0)
        return fmt::format("{} had the enumerator {} = {}", path, name.name, name.value);
    }
    for (std::size_t i = 0; i < stored.alternatives.size(); ++i) {
      if (Finding found = compare(*stored.alternatives[i], *current.alternatives[i], path, depth + 1)) return found;
    }
    if (stored.element) {
      if (Finding found = compare(*stored.element, *current.element, path, depth + 1)) return found;
    }
    const bool has_parts = stored.kind >= TypeKind::structure;
    if (current.traits.has_own_layout || (has_parts && likeness_ == Likeness::by_name) || stored.size == current.size)
      return {};
    return stored.name != current.name ? change()
                                       : fmt::format("{} took {} bytes, and takes {}", path, stored.size, current.size);
  }

 private:
  static bool has_same_shape(const TypeDescription& a, const TypeDescription& b) {
    return a.count == b.count && a.alternatives.size() == b.alternatives.size() &&
           a.period_numerator == b.period_numerator && a.period_denominator == b.period_denominator;
  }

  Finding compare_fields(const TypeDescription& stored, const TypeDescription& current, const std::string& path,
                         int depth) {
    for (std::size_t i = 0; i < stored.fields.size(); ++i) {
      const FieldDescription& field = stored.fields[i];
      const FieldDescription* now = successor_of(field, stored, current);
      const std::string field_path = path + '.' + field.name;
      if (!now) return field_path + " is gone";
      if (std::cmp_not_equal(now - current.fields.data(), i)) {
        const bool follows_a_new_one =
            i < current.fields.size() && field_named(stored, current.fields[i].name) == nullptr;
        return follows_a_new_one ? path + '.' + current.fields[i].name + " is new" : field_path + " has moved";
      }
      if (now->bit_count != field.bit_count) return field_path + " has another number of bits";
      if (Finding found = compare(*field.type, *now->type, field_path, depth + 1)) return found;
    }
    if (current.fields.size() == stored.fields.size()) return {};
    return path + '.' + current.fields[stored.fields.size()].name + " is new";
  }

  Likeness likeness_;
  std::set<std::pair<const TypeDescription*, const TypeDescription*>> seen_;
};

}  // namespace

std::optional<std::string> difference(const TypeDescription& stored, const TypeDescription& current,
                                      const std::string& path, Likeness likeness) {
  return TypeComparison(likeness).compare(stored, current, path, 0);
}

const FieldDescription* field_named(const TypeDescription& type, std::string_view name) {
  const auto found = std::ranges::find(type.fields, name, &FieldDescription::name);
  return found == type.fields.end() ? nullptr : &*found;
}

const FieldDescription* successor_of(const FieldDescription& field, const TypeDescription& stored,
                                     const TypeDescription& current) {
  for (const FieldDescription& renamed : current.fields) {
    if (renamed.former_names.empty() || field_named(stored, renamed.name)) continue;
    const auto is_stored = [&stored](const std::string& name) { return field_named(stored, name) != nullptr; };
    const auto former = std::ranges::find_if(renamed.former_names, is_stored);
    if (former != renamed.former_names.end() && *former == field.name) return &renamed;
  }
  return field_named(current, field.name);
}

}  // namespace tw::detail
