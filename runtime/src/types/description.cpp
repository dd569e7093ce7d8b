// Builds each type's description once, and works out what follows from its parts.
#include <algorithm>
#include <mutex>

#include <tickwork/runtime/detail/describe.hpp>

#include "types/words.hpp"

namespace tw::detail {
namespace {

constexpr std::array inherited_traits{
    &TypeTraits::has_entities, &TypeTraits::has_opaque,         &TypeTraits::has_lists,
    &TypeTraits::has_limits,   &TypeTraits::has_own_layout,     &TypeTraits::has_gaps,
    &TypeTraits::has_bools,    &TypeTraits::has_standard_lists, &TypeTraits::has_floats};

void set_own_traits(TypeDescription& type) {
  TypeTraits& traits = type.traits;
  traits.has_entities = type.kind == TypeKind::entity;
  traits.has_opaque = type.kind == TypeKind::opaque;
  traits.has_lists = type.kind == TypeKind::list || type.kind == TypeKind::text;
  traits.has_standard_lists = traits.container != nullptr && traits.container->is_standard_list;
  traits.has_limits = type.kind == TypeKind::enumeration;
  traits.has_bools = type.kind == TypeKind::boolean;
  traits.has_floats = type.kind == TypeKind::floating_point;
  traits.has_own_layout = traits.container != nullptr;

  std::size_t end = 0;
  for (const FieldDescription& field : type.fields) {
    traits.has_limits |= field.range || field.max_size;
    traits.has_own_layout |= field.bit_count > 0;
    traits.has_gaps |= std::exchange(end, field.offset + field.type->size) != field.offset;
  }
  if (type.kind == TypeKind::array) end = type.count * type.element->size;
  const bool has_parts = type.kind == TypeKind::structure || type.kind == TypeKind::array;
  traits.has_gaps |= traits.has_own_layout || !traits.live_bits.empty() || (has_parts && end != type.size);
}

/// Copies the traits of a type's parts to the type. Returns whether that changed anything.
bool inherit_traits(TypeDescription& type) {
  bool changed = false;
  const auto inherit = [&](const TypeDescription* part) {
    for (const auto trait : inherited_traits)
      changed |= part->traits.*trait && !std::exchange(type.traits.*trait, true);
  };
  if (type.element) inherit(type.element);
  std::ranges::for_each(type.alternatives, inherit);
  std::ranges::for_each(type.fields, inherit, &FieldDescription::type);
  return changed;
}

/// Builds descriptions. A type may hold a list of itself, so all descriptions that one call begins are finished
/// together.
class DescriptionBuilder {
 public:
  const TypeDescription& make(DescriptionSlot& slot, const NameParts& name, void (*fill)(TypeDescription&)) {
    const std::scoped_lock lock(mutex_);
    if (const TypeDescription* made_meanwhile = slot.complete.load(std::memory_order_relaxed)) return *made_meanwhile;
    if (slot.in_progress) return *slot.in_progress;

    const bool is_outermost = pending_.empty();
    TypeDescription& type = *pending_.emplace_back(&slot, std::make_unique<TypeDescription>()).second;
    slot.in_progress = &type;
    try {
      type.name = to_name(name);
      fill(type);
    } catch (...) {
      if (is_outermost) abandon();
      throw;
    }
    if (is_outermost) finish();
    return type;
  }

 private:
  void abandon() {
    for (const auto& [slot, type] : pending_) slot->in_progress = nullptr;
    pending_.clear();
  }

  void finish() {
    for (const auto& [slot, type] : pending_) set_own_traits(*type);
    for (bool changed = true; std::exchange(changed, false);) {
      for (const auto& [slot, type] : pending_) changed |= inherit_traits(*type);
    }
    // Release pairs with the acquire in `DescriptionSlot::get`. Descriptions are never freed, as a global's destructor
    // may need one.
    for (auto& [slot, type] : pending_) slot->complete.store(type.release(), std::memory_order_release);
    pending_.clear();
  }

  std::recursive_mutex mutex_;
  std::vector<std::pair<DescriptionSlot*, std::unique_ptr<TypeDescription>>> pending_;
};

}  // namespace

const TypeDescription& DescriptionSlot::get(const NameParts& name, void (*fill)(TypeDescription&)) {
  if (const TypeDescription* known = complete.load(std::memory_order_acquire)) return *known;
  static DescriptionBuilder& builder = *new DescriptionBuilder;
  return builder.make(*this, name, fill);
}

void describe_vector(TypeDescription& type, const TypeDescription& number, std::size_t count, std::size_t x_offset) {
  type.kind = TypeKind::structure;
  for (std::size_t i = 0; i < count; ++i)  // A quaternion may start with its w.
    type.fields.push_back({{"xyzw"[i]}, &number, (x_offset + i * number.size) % (count * number.size)});
}

void read_enumerators(TypeDescription& type, const char* text, EnumCandidates candidates) {
  std::size_t index = 0;
  for (const std::string_view value : values_in(text)) {
    const std::string_view name = last_word(value);
    if (name[0] < '0' || name[0] > '9') type.enumerators.push_back({std::string(name), candidates[index]});
    ++index;
  }
}

}  // namespace tw::detail
