#include "values/migration.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include <tickwork/sim/detail/packing.hpp>

#include "current_error.hpp"
#include "values/encoding.hpp"
#include "values/limits.hpp"

namespace tw::detail {
namespace {

[[noreturn]] void refuse_value(const MigrationStep& step, std::string_view what) {
  throw Unloadable(fmt::format("{} {}", step.path, what));
}

/// The number that the current enum has for a stored one. Flags are taken bit by bit.
std::int64_t renumbered(const MigrationStep& step, std::int64_t value) {
  const std::vector<Enumerator>& stored = step.from->enumerators;
  const std::vector<Enumerator>& current = step.to->enumerators;
  if (current.empty()) return value;
  if (const auto name = std::ranges::find(stored, value, &Enumerator::value); name != stored.end()) {
    const auto now = std::ranges::find(current, name->name, &Enumerator::name);
    if (now != current.end()) return now->value;
    if (!step.converters.empty()) return 0;
    refuse_value(step,
                 fmt::format("is {}, which {} no longer has: give a conversion for it", name->name, step.to->name));
  }
  std::int64_t flags = 0;
  for (auto rest = static_cast<std::uint64_t>(value); rest != 0; rest &= rest - 1) {
    const auto bit = static_cast<std::int64_t>(rest & -rest);
    if (std::ranges::count(stored, bit, &Enumerator::value) == 0) return value;
    flags |= renumbered(step, bit);
  }
  return flags;
}

/// Every value takes at least a byte, so the work is bounded by the bytes and the depth.
class Decoder {
 public:
  Decoder(std::span<const std::byte> bytes, Migration::Claim claim) : rest_(bytes), claim_(claim) {}

  bool at_end() const { return rest_.empty(); }

  void read_all(const MigrationStep& step, std::byte* values, std::size_t count, int depth) {
    if (step.op == Op::copy) {
      if (count > 0) std::memcpy(values, take(count * step.to->size), count * step.to->size);
      return;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Decoder at_start = *this;
      read(step, values + i * step.to->size, deeper(depth));
      for (const MigrationStep::Converter& converter : step.converters)
        Decoder(at_start).convert(step, converter, values + i * step.to->size, deeper(depth));
    }
  }

 private:
  using Op = MigrationStep::Op;

  static int deeper(int depth) {
    if (depth > max_value_depth) throw Unloadable("its values lie too deep within each other");
    return depth + 1;
  }

  const std::byte* take(std::size_t size) {
    if (size > rest_.size()) throw Unloadable("it has part of a value");
    return std::exchange(rest_, rest_.subspan(size)).data();
  }

  template <class T>
  T take() {
    return unpack<T>(take(sizeof(T)));
  }

  /// How many elements of a stored array, list, text or optional follow.
  std::size_t take_count(const TypeDescription& type, std::string_view path) {
    std::size_t count = type.count;
    if (type.kind == TypeKind::optional) count = take<std::uint8_t>();
    if (type.kind == TypeKind::list || type.kind == TypeKind::text) count = take<std::uint32_t>();
    if (type.kind == TypeKind::array && count == 0) take(1);
    if (count > std::min(rest_.size(), type.kind == TypeKind::optional ? 1 : max_list_size))
      throw Unloadable(fmt::format("{} claims {} elements where {} bytes are left", path, count, rest_.size()));
    return count;
  }

  std::size_t take_alternative(const TypeDescription& type, std::string_view path) {
    const std::size_t index = take<std::uint16_t>();
    if (index < type.alternatives.size()) return index;
    throw Unloadable(fmt::format("{} has alternative {} of {}", path, index, type.alternatives.size()));
  }

  void skip(const TypeDescription& type, int depth) {
    if (type.kind == TypeKind::structure) {
      for (const FieldDescription& field : type.fields) skip(*field.type, deeper(depth));
      if (type.fields.empty()) take(1);
    } else if (type.kind == TypeKind::variant) {
      skip(*type.alternatives[take_alternative(type, type.name)], deeper(depth));
    } else if (type.kind > TypeKind::structure) {
      for (std::size_t left = take_count(type, type.name); left > 0; --left) skip(*type.element, deeper(depth));
    } else {
      take(type.size);
    }
  }

  void read(const MigrationStep& step, std::byte* value, int depth) {
    // clang-format off
    switch (step.op) {
      case Op::copy: read_all(step, value, 1, depth); break;
      case Op::skip: skip(*step.from, depth); break;
      case Op::raw: read_raw(step, value); break;
      case Op::number: read_number(step, value); break;
      case Op::rescale: case Op::enumeration: read_integer(step, value); break;
      case Op::structure: read_structure(step, value, depth); break;
      case Op::sequence: read_sequence(step, value, take_count(*step.from, step.path), depth); break;
      case Op::terminated_text: read_terminated_text(step, value); break;
      case Op::wrap: read_sequence(step, value, 1, depth); break;
      case Op::variant: read_variant(step, value, depth); break;
    }
    // clang-format on
  }

  void read_raw(const MigrationStep& step, std::byte* value) {
    std::memcpy(value, take(step.to->size), step.to->size);
    if (!repair_copied_bytes(*step.to, value)) refuse_value(step, "has a variant whose index is out of range");
  }

  void read_number(const MigrationStep& step, std::byte* value) {
    const std::byte* stored = take(step.from->size);
    if (step.from->kind == TypeKind::boolean && *stored > std::byte{1}) refuse_value(step, "is neither true nor false");
    if (number_of(*step.to).kind != TypeKind::floating_point) {
      store_integer(*step.to, value, load_integer(*step.from, stored));
      return;
    }
    const double wide = load_number(*step.from, stored);
    const auto narrow = static_cast<float>(wide);
    std::memcpy(value, step.to->size == sizeof wide ? static_cast<const void*>(&wide) : &narrow, step.to->size);
  }

  void read_integer(const MigrationStep& step, std::byte* value) {
    const std::int64_t stored = load_integer(*step.from, take(step.from->size));
    const bool overflows = step.op == Op::rescale && product_overflows(stored, step.factor);
    std::int64_t number = step.op == Op::enumeration ? renumbered(step, stored) : 0;
    if (step.op == Op::rescale && !overflows) number = stored * step.factor;
    store_integer(*step.to, value, number);
    if (overflows || load_integer(*step.to, value) != number)
      refuse_value(step, fmt::format("is {}, which {} cannot hold: give a conversion for it", stored, step.to->name));
  }

  void read_structure(const MigrationStep& step, std::byte* value, int depth) {
    if (step.parts.empty()) take(1);
    for (std::size_t i = 0; i < step.parts.size(); ++i) {
      const auto [inner, index] = step.parts[i];
      if (!inner) {
        skip(*step.from->fields[i].type, depth);
      } else if (const FieldDescription& field = step.to->fields[index]; field.bit_count == 0) {
        read_all(*inner, value + field.offset, 1, depth);
      } else {
        read_bit_field(*inner, field, value, depth);
      }
    }
  }

  void read_bit_field(const MigrationStep& step, const FieldDescription& field, std::byte* object, int depth) {
    alignas(std::int64_t) std::array<std::byte, sizeof(std::int64_t)> whole{};
    read_all(step, whole.data(), 1, depth);
    const std::int64_t number = load_integer(*field.type, whole.data());
    store_bits(field, object, number);
    if (load_bits(field, object) != number)
      refuse_value(step, fmt::format("is {}, which does not fit in {} bits", number, field.bit_count));
  }

  void read_sequence(const MigrationStep& step, std::byte* value, std::size_t count, int depth) {
    if (const ContainerAccess* container = step.to->traits.container) {
      if (step.to->kind != TypeKind::optional) claim_(count * step.to->element->size);
      value = static_cast<std::byte*>(container->reset(value, count));
    }
    read_all(*step.element, value, count, depth);
  }

  void read_terminated_text(const MigrationStep& step, std::byte* value) {
    const std::size_t count = take_count(*step.from, step.path);
    const std::byte* letters = take(count);
    const auto length = static_cast<std::size_t>(std::find(letters, letters + count, std::byte{}) - letters);
    std::copy_n(letters, length, static_cast<std::byte*>(step.to->traits.container->reset(value, length)));
  }

  void read_variant(const MigrationStep& step, std::byte* value, int depth) {
    const std::size_t stored = take_alternative(*step.from, step.path);
    const auto [inner, index] = step.parts[stored];
    if (!inner && !step.converters.empty()) {
      skip(*step.from->alternatives[stored], depth);
      return;
    }
    if (!inner) {
      refuse_value(step, fmt::format("holds a {}, which is no longer one of its alternatives: give a conversion for it",
                                     step.from->alternatives[stored]->name));
    }
    read_all(*inner, static_cast<std::byte*>(step.to->traits.container->reset(value, index)), 1, depth);
  }

  void convert(const MigrationStep& step, const MigrationStep::Converter& converter, std::byte* value, int depth) {
    Values old(converter.old);
    const TypeTraits& traits = converter.old->description().traits;
    if (std::byte* blank = old.extend(1); traits.plain && traits.construct) traits.construct(blank);
    read_all(*converter.to_old, old.data(), 1, depth);
    try {
      (*converter.run)(old.data(), value);
    } catch (...) {
      refuse_value(step, "was refused by its conversion: " + current_error());
    }
  }

  std::span<const std::byte> rest_;
  Migration::Claim claim_;
};

}  // namespace

void Migration::read(std::span<const std::byte> bytes, std::byte* values, std::size_t count, Claim claim) const {
  const TypeDescription& type = *step_->to;
  if (count == 0) return;
  if (type.traits.plain && step_->op != MigrationStep::Op::copy) {
    std::fill_n(values, count * type.size, std::byte{});
    for (std::size_t i = 0; uses_defaults_ && type.traits.construct && i < count; ++i)
      type.traits.construct(values + i * type.size);
  }

  const Bytes zeros(is_empty_struct(*step_->from) ? count : 0);  // A file need not store the bytes of empty structs.
  Decoder decoder(is_empty_struct(*step_->from) ? zeros : bytes, claim);
  decoder.read_all(*step_, values, count, 0);
  if (!decoder.at_end()) refuse_value(*step_, "has more bytes than its values take");
  if (const auto broken = find_broken_limit(type, values, count, step_->from->kind != TypeKind::opaque))
    throw Unloadable(*broken);
}

}  // namespace tw::detail
