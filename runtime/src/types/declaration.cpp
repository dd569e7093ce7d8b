// Describes a struct, from the fields that were found in it and those that it declares.
#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <utility>

#include <tickwork/runtime/detail/layout.hpp>
#include <tickwork/runtime/detail/type_info.hpp>
#include <tickwork/runtime/error.hpp>

#include "types/scratch_object.hpp"
#include "types/words.hpp"

namespace tw {
namespace {

[[noreturn]] void refuse_declaration(const TypeDescription& type, std::string_view because) {
  throw Error(fmt::format("the `describe_fields` of {} {}", type.name, because));
}

}  // namespace

Fields& Fields::add(std::string_view name, const TypeDescription& type, const void* address) {
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(object_);
  Member& member = members_.emplace_back(Member{{std::string(name), &type, offset}, offset >= owner_->size});
  if (member.is_copy) std::memcpy(&member.value, address, std::min(type.size, sizeof member.value));
  return *this;
}

Fields& Fields::was(std::string_view former_name) {
  last().former_names.emplace_back(former_name);
  return *this;
}

Fields& Fields::set_range(ValueRange range) {
  if (!(range.low <= range.high)) refuse_declaration(*owner_, fmt::format("gives '{}' an empty range", last().name));
  last().range = range;
  return *this;
}

Fields& Fields::max_size(std::size_t size) {
  if (last().type->kind != TypeKind::list && last().type->kind != TypeKind::text)
    refuse_declaration(*owner_, fmt::format("gives '{}' a max_size, but it is no list or text", last().name));
  last().max_size = size;
  return *this;
}

FieldDescription& Fields::last() {
  if (members_.empty()) refuse_declaration(*owner_, "must name a field before it says more of it");
  return members_.back().field;
}

namespace detail {

class Declaration {
 public:
  Declaration(TypeDescription& type, const StructParts& parts) : type_(type), parts_(parts) {}

  void describe() {
    type_.kind = TypeKind::structure;
    if (parts_.phantom) add_found_fields();
    if (parts_.declare) add_declared_fields();
    if (parts_.phantom) return;

    const std::optional<std::size_t> missed = parts_.declare ? first_missed_byte() : 0;
    if (!missed) return;
    if (parts_.declare && !parts_.declaration_is_inherited)
      refuse_declaration(type_, fmt::format("leaves out the member at byte {}: name every one", *missed));
    type_.kind = TypeKind::opaque;
    type_.fields.clear();
    if (!std::ranges::all_of(live_bits_, is_full)) type_.traits.live_bits = std::move(live_bits_);
  }

 private:
  static bool is_full(std::byte bits) { return bits == std::byte{0xFF}; }

  /// A mask of all bits except the padding, where the padding is known.
  std::vector<std::byte> find_live_bits() const {
    if (parts_.phantom) return {};
    const ScratchObject ones(type_.size, parts_.alignment, std::byte{0xFF});
    if (parts_.clear_padding) parts_.clear_padding(ones.data());
    return {ones.data(), ones.data() + type_.size};
  }

  void add_found_fields() {
    for (std::size_t i = 0; i < parts_.field_texts.size(); ++i) {
      const std::size_t offset =
          static_cast<const std::byte*>(parts_.field_addresses[i]) - static_cast<const std::byte*>(parts_.phantom);
      type_.fields.push_back({std::string(last_word(parts_.field_texts[i])), &parts_.field_types[i](), offset});
    }
  }

  std::vector<Fields::Member> declared_members() const {
    Fields fields(type_, zeros_.data());
    parts_.declare(zeros_.data(), fields);
    return std::move(fields.members_);
  }

  void add_declared_fields() {
    std::vector<Fields::Member> members = declared_members();
    if (std::ranges::any_of(members, &Fields::Member::is_copy)) place_bit_fields(members);
    for (Fields::Member& member : members) {
      const auto is_same = [&field = member.field](const FieldDescription& found) {
        return found.offset == field.offset && found.type == field.type;
      };
      const auto found = std::ranges::find_if(type_.fields, is_same);
      if (parts_.phantom != nullptr && found == type_.fields.end())
        refuse_declaration(type_, fmt::format("names '{}', which is none of its members", member.field.name));
      (parts_.phantom ? *found : type_.fields.emplace_back()) = std::move(member.field);
    }
    for (const FieldDescription& field : type_.fields) {
      if (std::ranges::count(type_.fields, field.name, &FieldDescription::name) > 1)
        refuse_declaration(type_, fmt::format("has two fields called '{}'", field.name));
    }
  }

  /// A bit-field has no address, so each bit of the object is set in turn, to see which member changes.
  void place_bit_fields(std::vector<Fields::Member>& members) const {
    std::vector<bool> addressed(type_.size);
    for (const Fields::Member& member : members) {
      if (!member.is_copy && !is_empty_struct(*member.field.type))
        std::fill_n(addressed.begin() + static_cast<std::ptrdiff_t>(member.field.offset), member.field.type->size,
                    true);
    }
    for (std::size_t bit = 0; bit < 8 * type_.size; ++bit) {
      if (addressed[bit / 8]) continue;
      zeros_.data()[bit / 8] = std::byte{1} << bit % 8;
      const std::vector<Fields::Member> changed = declared_members();
      zeros_.data()[bit / 8] = {};
      for (std::size_t i = 0; i < members.size(); ++i) {
        if (changed.at(i).value != 0) add_bit(members[i].field, bit, changed[i].value);
      }
    }
    for (auto& [field, is_copy, value] : members) {
      if (is_copy && (field.bit_count == 0 || value != 0 || field.type->size > sizeof value)) refuse_copy(field);
      if (field.first_bit == 0 && std::cmp_equal(field.bit_count, 8 * field.type->size)) field.bit_count = 0;
    }
  }

  void add_bit(FieldDescription& field, std::size_t bit, std::uint64_t value) const {
    if (field.bit_count == 0) field.offset = bit / 8, field.first_bit = static_cast<int>(bit % 8);
    if (std::countr_zero(value) != field.bit_count || 8 * field.offset + field.first_bit + field.bit_count != bit)
      refuse_copy(field);
    ++field.bit_count;
  }

  [[noreturn]] void refuse_copy(const FieldDescription& field) const {
    refuse_declaration(type_, fmt::format("gives a copy or a computed value for '{}': give the member", field.name));
  }

  /// Throws if two fields overlap.
  std::vector<std::byte> declared_bits() const {
    std::vector<std::byte> bits(type_.size);
    for (const FieldDescription& field : type_.fields) {
      if (is_empty_struct(*field.type)) continue;
      if (field.bit_count > 0 ? load_bits(field, bits.data()) != 0 : bits[field.offset] != std::byte{})
        refuse_declaration(type_,
                           fmt::format("names '{}' over another field: use std::variant for a union", field.name));
      if (field.bit_count > 0) {
        store_bits(field, bits.data(), -1);
      } else {
        std::fill_n(&bits[field.offset], field.type->size, std::byte{0xFF});
      }
    }
    return bits;
  }

  std::optional<std::size_t> first_missed_byte() const {
    std::vector<std::byte> declared = declared_bits();
    for (const FieldDescription& field : type_.fields) {
      if (is_empty_struct(*field.type)) declared[field.offset] = std::byte{0xFF};
    }
    std::size_t gap = 0;
    for (std::size_t i = 0; i < type_.size; ++i) {
      if (parts_.clear_padding && (live_bits_[i] & ~declared[i]) != std::byte{}) return i;
      // The padding of a type that is not plain cannot be seen, but none is as long as the type's alignment.
      gap = declared[i] == std::byte{} ? gap + 1 : 0;
      if (!parts_.clear_padding && gap == parts_.alignment) return i + 1 - gap;
    }
    return std::nullopt;
  }

  TypeDescription& type_;
  const StructParts& parts_;
  ScratchObject zeros_{type_.size, parts_.alignment};
  std::vector<std::byte> live_bits_ = find_live_bits();
};

void describe_struct(TypeDescription& type, const StructParts& parts) { Declaration(type, parts).describe(); }

}  // namespace detail
}  // namespace tw
