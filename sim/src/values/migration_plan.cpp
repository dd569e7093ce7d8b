#include "values/migration_plan.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "values/conversion_match.hpp"
#include "values/difference.hpp"
#include "values/encoding.hpp"

namespace tw::detail {
namespace {

bool is_plain_number(TypeKind kind) { return kind >= TypeKind::boolean && kind <= TypeKind::floating_point; }

bool has_elements(TypeKind kind) { return kind >= TypeKind::array && kind <= TypeKind::optional; }

/// How many binary digits a number holds exactly. `width` is that of its bit-field, or zero.
std::size_t digits_of(const TypeDescription& type, int width) {
  if (type.kind == TypeKind::boolean) return 1;
  if (type.kind == TypeKind::floating_point) return type.size == sizeof(float) ? 24 : 53;
  return (width > 0 ? width : 8 * type.size) - (type.kind == TypeKind::signed_integer ? 1 : 0);
}

bool holds_all_of(const TypeDescription& to, int to_width, const TypeDescription& from, int from_width) {
  if (from.kind != to.kind && (to.kind == TypeKind::boolean || from.kind == TypeKind::floating_point)) return false;
  if (from.kind == TypeKind::signed_integer && to.kind == TypeKind::unsigned_integer) return false;
  return digits_of(to, to_width) >= digits_of(from, from_width);
}

/// How many of `to`'s units make one of `from`'s, or zero if that is no whole number.
std::int64_t units_in(const TypeDescription& from, const TypeDescription& to) {
  if (from.period_numerator % to.period_numerator != 0 || to.period_denominator % from.period_denominator != 0)
    return 0;
  const std::int64_t longer = from.period_numerator / to.period_numerator;
  const std::int64_t finer = to.period_denominator / from.period_denominator;
  return product_overflows(longer, finer) ? 0 : longer * finer;
}

[[noreturn]] void refuse_change(const MigrationStep& step, std::string_view because) {
  throw Unloadable(fmt::format("{} was {}, and is {}, {}: give a conversion for it", step.path, step.from->name,
                               step.to->name, because));
}

void plan_number(MigrationStep& step) {
  const TypeDescription& from = number_of(*step.from);
  const TypeDescription& to = number_of(*step.to);
  step.factor = units_in(*step.from, *step.to);
  const bool can_scale = step.factor == 1 || (step.factor > 1 && is_integer(from.kind) && is_integer(to.kind));
  if (!can_scale || !holds_all_of(to, 0, from, 0)) refuse_change(step, "which cannot hold every value of that");
  const bool is_same = from.kind == to.kind && from.size == to.size && to.kind != TypeKind::boolean;
  step.op = is_same ? MigrationStep::Op::copy : MigrationStep::Op::number;
  if (step.factor > 1) step.op = MigrationStep::Op::rescale;
}

void plan_raw(MigrationStep& step, bool is_nested) {
  const TypeDescription& to = *step.to;
  if (!to.traits.plain || is_empty_struct(to) || step.from->size != to.size) {
    throw Unloadable(fmt::format(
        "it has {} bytes for each {}, and this program has {}, and the file does not know its fields: give a "
        "Conversion::from_bytes for it",
        step.from->size, step.path, to.traits.plain ? std::to_string(to.size) : "lists or text in it"));
  }
  if (is_nested && step.from->name != to.name) refuse_change(step, "and neither's fields are known");
  step.op = to.kind == TypeKind::opaque && !to.traits.has_gaps ? MigrationStep::Op::copy : MigrationStep::Op::raw;
}

void check_bit_field(const MigrationStep& step, const FieldDescription& from, const FieldDescription& to) {
  if (to.bit_count == 0 || !step.converters.empty() || !is_plain_number(to.type->kind)) return;
  if (!holds_all_of(*to.type, to.bit_count, *from.type, from.bit_count))
    refuse_change(step, fmt::format("whose {} bits cannot hold every value of that", to.bit_count));
}

/// The alternative of `to` that stands for one of `from`: by its name, or for a number or a container by its place.
std::optional<std::size_t> counterpart(const TypeDescription& from, std::size_t index, const TypeDescription& to) {
  const auto count_of = [](const auto& types, const std::string& name) {
    return std::ranges::count(types, name, &TypeDescription::name);
  };
  const TypeDescription& stored = *from.alternatives[index];
  auto earlier_twins = count_of(std::span(from.alternatives).first(index), stored.name);
  for (std::size_t i = 0; i < to.alternatives.size(); ++i) {
    if (to.alternatives[i]->name == stored.name && earlier_twins-- == 0) return i;
  }
  if (index >= to.alternatives.size() || count_of(from.alternatives, to.alternatives[index]->name) > 0) return {};
  const TypeKind kind = to.alternatives[index]->kind;
  const bool alike = is_plain_number(kind) ? is_plain_number(stored.kind) : has_elements(kind) && kind == stored.kind;
  return alike ? std::optional(index) : std::nullopt;
}

/// Whether a field that a conversion takes is loaded by name as well. A number that is only widened is, as the
/// conversion may be older than that change.
bool also_loads_by_name(const FieldDescription& field, const TypeDescription& from, const TypeDescription& to) {
  const FieldDescription* now = successor_of(field, from, to);
  const bool are_numbers = now != nullptr && is_plain_number(field.type->kind) && is_plain_number(now->type->kind);
  return is_unchanged(field, from, to) ||
         (are_numbers && holds_all_of(*now->type, now->bit_count, *field.type, field.bit_count));
}

bool is_text_in_an_array(const TypeDescription& from, const TypeDescription& to) {
  return from.kind == TypeKind::array && to.kind == TypeKind::text && is_integer(from.element->kind) &&
         from.element->size == 1;
}

}  // namespace

void add_once(std::vector<std::string>& lines, std::string line) {
  if (std::ranges::count(lines, line) == 0) lines.push_back(std::move(line));
}

MigrationPlanner::MigrationPlanner(const LoadOptions& options, LoadReport& report)
    : options_(options), report_(report) {
  for (const Conversion& conversion : options.conversions) {
    const TypeDescription& old = conversion.old_->description();
    const TypeDescription& current = conversion.new_->description();
    if (conversion.from_bytes_ && !old.traits.plain)
      throw Error(fmt::format("a conversion from bytes needs a plain struct, which {} is not", old.name));
    if (conversion.from_bytes_ || (old.kind != TypeKind::opaque && applies(conversion, old, current))) continue;
    throw Error(
        fmt::format("the conversion from {} to {} could never be used, as no known field of the first has "
                    "changed in the second: give a field whose meaning changes another name",
                    old.name, current.name));
  }
}

const MigrationStep& MigrationPlanner::plan(const TypeDescription& stored, const TypeDescription& current) {
  lists_.clear();
  uses_defaults_ = false;
  return plan(stored, current, {current.name, current.traits.construct != nullptr, 0});
}

const MigrationStep& MigrationPlanner::plan(const TypeDescription& from, const TypeDescription& to, const Site& site) {
  if (site.depth > max_value_depth) throw Unloadable("its types lie too deep within each other");
  // Only through a list can a type hold itself.
  const MigrationStep** known = to.kind == TypeKind::list ? &lists_[{&from, &to}] : nullptr;
  if (known && *known) return **known;
  MigrationStep& step = steps_.emplace_back(MigrationStep{&from, &to, site.path});
  if (known) *known = &step;

  std::vector<const FieldDescription*> converted;
  for (const Conversion& conversion : options_.conversions) {
    if (&conversion.new_->description() != &to || !applies(conversion, from, to)) continue;
    step.converters.push_back({&plan_old(conversion, from, to, site), conversion.old_, &conversion.run_});
    for (const FieldDescription& field : conversion.old_->description().fields) {
      const FieldDescription* stored = field_named(from, field.name);
      if (stored && !also_loads_by_name(*stored, from, to)) converted.push_back(stored);
    }
    add_once(report_.converted, site.path);
    uses_defaults_ = true;
  }

  if (from.kind == TypeKind::structure && to.kind == TypeKind::structure) {
    plan_structure(step, site, converted);
  } else if (step.converters.empty() ||
             (from.kind == to.kind && (to.kind == TypeKind::variant || to.kind == TypeKind::enumeration))) {
    choose_op(step, site);
  }
  return step;
}

void MigrationPlanner::choose_op(MigrationStep& step, const Site& site) {
  const TypeKind from = step.from->kind;
  const TypeKind to = step.to->kind;
  const bool keeps_length = from == to || (from == TypeKind::array && to == TypeKind::list);
  if (to == TypeKind::optional && from != to) {
    step.op = Op::wrap;
    step.element = &plan(*step.from, *step.to->element, site.held(*step.to->element));
  } else if (from == TypeKind::opaque) {
    plan_raw(step, site.depth > 0);
  } else if (to == TypeKind::opaque) {
    throw Unloadable(
        fmt::format("the fields of {} are no longer known: give {} a `describe_fields`", step.path, step.to->name));
  } else if ((is_plain_number(from) && is_plain_number(to)) || (from == to && to == TypeKind::duration)) {
    plan_number(step);
  } else if (is_text_in_an_array(*step.from, *step.to)) {
    step.op = Op::terminated_text;
  } else if (has_elements(from) && keeps_length) {
    plan_sequence(step, site);
  } else if (from != to) {
    refuse_change(step, "which cannot be matched");
  } else if (to == TypeKind::variant) {
    plan_variant(step, site);
  } else {
    step.op =
        to == TypeKind::entity || !difference(*step.from, *step.to, {}, Likeness::exact) ? Op::copy : Op::enumeration;
  }
}

void MigrationPlanner::plan_structure(MigrationStep& step, const Site& site,
                                      const std::vector<const FieldDescription*>& converted) {
  const TypeDescription& from = *step.from;
  const TypeDescription& to = *step.to;
  std::vector<bool> filled(to.fields.size());
  bool is_copy = !to.traits.has_gaps && from.fields.size() == to.fields.size() && step.converters.empty();
  for (const FieldDescription& field : from.fields) {
    MigrationStep::Part& part = step.parts.emplace_back();
    const FieldDescription* now = successor_of(field, from, to);
    if (now) filled[part.index = now - to.fields.data()] = true;
    if (std::ranges::count(converted, &field) > 0) continue;
    if (now) {
      part.step = &plan(*field.type, *now->type, site.inside('.' + now->name));
      check_bit_field(*part.step, field, *now);
    } else {
      refuse_if_a_conversion_wants(step, field);
      add_once(report_.dropped, site.path + '.' + field.name);
    }
    is_copy = is_copy && now != nullptr && part.step->op == Op::copy && part.index + 1 == step.parts.size();
  }

  const bool is_unrelated = std::ranges::count(filled, true) == 0 && from.name != to.name && site.depth > 0;
  if (is_unrelated && step.converters.empty() && !from.fields.empty())
    refuse_change(step, "which has none of its fields");
  for (std::size_t i = 0; i < filled.size(); ++i) {
    if (!filled[i]) note_default(site.inside('.' + to.fields[i].name), !step.converters.empty());
  }
  step.op = is_copy ? Op::copy : Op::structure;
}

void MigrationPlanner::plan_sequence(MigrationStep& step, const Site& site) {
  const TypeDescription& to = *step.to;
  const bool is_array = to.kind == TypeKind::array;
  if (is_array && to.count < step.from->count) refuse_change(step, "which has fewer elements");
  if (is_array && to.count > step.from->count)
    note_default(site.inside(fmt::format("[{} to {}]", step.from->count, to.count - 1)), false);
  step.op = Op::sequence;
  step.element = &plan(*step.from->element, *to.element, is_array ? site.inside({}) : site.held(*to.element));
  if (is_array && to.count == step.from->count && to.count > 0 && step.element->op == Op::copy) step.op = Op::copy;
}

void MigrationPlanner::plan_variant(MigrationStep& step, const Site& site) {
  step.op = Op::variant;
  for (std::size_t i = 0; i < step.from->alternatives.size(); ++i) {
    MigrationStep::Part& part = step.parts.emplace_back();
    const std::optional<std::size_t> index = counterpart(*step.from, i, *step.to);
    if (!index) continue;
    const TypeDescription& stored = *step.from->alternatives[i];
    const TypeDescription& held = *step.to->alternatives[*index];
    if (step.converters.empty() || !difference(stored, held, {}, Likeness::by_name))
      part = {&plan(stored, held, site.held(held)), *index};
  }
}

const MigrationStep& MigrationPlanner::plan_old(const Conversion& conversion, const TypeDescription& from,
                                                const TypeDescription& to, const Site& site) {
  const TypeDescription& old = conversion.old_->description();
  if (conversion.from_bytes_) return steps_.emplace_back(MigrationStep{&from, &old, site.path, Op::raw});
  return old.kind == TypeKind::structure ? plan_picking(old, from, to, site.held(old))
                                         : plan(from, old, site.held(old));
}

/// Reads only the fields that `old` has.
const MigrationStep& MigrationPlanner::plan_picking(const TypeDescription& old, const TypeDescription& from,
                                                    const TypeDescription& to, const Site& site) {
  MigrationStep& step = steps_.emplace_back(MigrationStep{&from, &old, site.path, Op::structure});
  for (const FieldDescription& field : from.fields) {
    MigrationStep::Part& part = step.parts.emplace_back();
    const FieldDescription* wanted = field_named(old, field.name);
    if (!wanted) continue;
    const Site inside = site.inside('.' + field.name);
    const TypeDescription* inner = picked_from(*wanted, field, from, to);
    part = {
        inner ? &plan_picking(*wanted->type, *field.type, *inner, inside) : &plan(*field.type, *wanted->type, inside),
        static_cast<std::size_t>(wanted - old.fields.data())};
  }
  return step;
}

/// A conversion that names only fields of the file, and yet does not apply, has most likely got a type wrong.
void MigrationPlanner::refuse_if_a_conversion_wants(const MigrationStep& step, const FieldDescription& dropped) const {
  for (const Conversion& conversion : options_.conversions) {
    const TypeDescription& old = conversion.old_->description();
    const auto is_stored = [&step](const FieldDescription& wanted) {
      return field_named(*step.from, wanted.name) != nullptr;
    };
    if (&conversion.new_->description() != step.to || conversion.from_bytes_ || !field_named(old, dropped.name) ||
        !std::ranges::all_of(old.fields, is_stored))
      continue;
    for (const FieldDescription& wanted : old.fields) {
      const TypeDescription& stored = *field_named(*step.from, wanted.name)->type;
      if (const auto found = difference(stored, *wanted.type, step.path + '.' + wanted.name, Likeness::by_name)) {
        throw Unloadable(fmt::format("{}.{} would be dropped, as the conversion from {} does not fit: {} in that",
                                     step.path, dropped.name, old.name, *found));
      }
    }
  }
}

void MigrationPlanner::note_default(const Site& site, bool may_be_converted) {
  if (!site.has_default && !may_be_converted) {
    throw Unloadable(fmt::format("{} is new, and has no default: give its type a default constructor", site.path));
  }
  uses_defaults_ = true;
  add_once(report_.defaulted, site.path);
}

bool MigrationPlanner::applies(const Conversion& conversion, const TypeDescription& from, const TypeDescription& to) {
  const TypeDescription& old = conversion.old_->description();
  if (conversion.from_bytes_) {
    const bool may_be_current = to.kind == TypeKind::opaque && to.size == from.size;
    return from.kind == TypeKind::opaque && from.size == old.size && !may_be_current;
  }
  return conversion_applies(old, from, to);
}

}  // namespace tw::detail
