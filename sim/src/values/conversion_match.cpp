#include "values/conversion_match.hpp"

#include <algorithm>

#include "values/difference.hpp"

namespace tw::detail {
namespace {

enum class Match { changed, unchanged, lacking };

Match match_fields(const TypeDescription& old, const TypeDescription& stored, const TypeDescription& current) {
  Match all = Match::unchanged;
  for (const FieldDescription& wanted : old.fields) {
    const FieldDescription* field = field_named(stored, wanted.name);
    if (!field) return Match::lacking;
    Match one = is_unchanged(*field, stored, current) ? Match::unchanged : Match::changed;
    if (const TypeDescription* inner = picked_from(wanted, *field, stored, current)) {
      const Match inside = match_fields(*wanted.type, *field->type, *inner);
      if (inside != Match::unchanged) one = inside;
    } else if (difference(*field->type, *wanted.type, {}, Likeness::by_name)) {
      one = Match::lacking;
    }
    if (one == Match::lacking) return one;
    all = std::min(all, one);
  }
  return all;
}

}  // namespace

bool conversion_applies(const TypeDescription& old, const TypeDescription& stored, const TypeDescription& current) {
  if (old.kind == TypeKind::structure) return match_fields(old, stored, current) == Match::changed;
  // An enum is compared itself, and not by its name.
  const Likeness likeness = old.kind == TypeKind::enumeration ? Likeness::exact : Likeness::by_name;
  return !difference(stored, old, {}, likeness) && difference(stored, current, {}, likeness);
}

bool is_unchanged(const FieldDescription& field, const TypeDescription& stored, const TypeDescription& current) {
  const FieldDescription* now = successor_of(field, stored, current);
  return now != nullptr && now->range == field.range && now->max_size == field.max_size &&
         now->bit_count == field.bit_count && !difference(*field.type, *now->type, {}, Likeness::by_name);
}

const TypeDescription* picked_from(const FieldDescription& wanted, const FieldDescription& field,
                                   const TypeDescription& stored, const TypeDescription& current) {
  const FieldDescription* now = successor_of(field, stored, current);
  if (!now || now->type == wanted.type || now->type->name != field.type->name) return nullptr;
  const auto is_struct = [](const FieldDescription& each) { return each.type->kind == TypeKind::structure; };
  return is_struct(wanted) && is_struct(field) && is_struct(*now) ? now->type : nullptr;
}

}  // namespace tw::detail
