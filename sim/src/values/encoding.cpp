#include "values/encoding.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#include <algorithm>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/detail/job_request.hpp>

namespace tw::detail {
namespace {

const std::byte* as_bytes(const void* value) { return static_cast<const std::byte*>(value); }

bool is_its_own_encoding(const TypeDescription& type) { return !type.traits.has_gaps && !type.traits.has_bools; }

class Encoder {
 public:
  explicit Encoder(Bytes& out) : out_(out) {}

  std::span<const std::byte> bytes() const { return {out_.data(), size_}; }

  void add_all(const TypeDescription& type, const std::byte* values, std::size_t count, int depth) {
    if (is_its_own_encoding(type)) {
      if (count > 0) std::memcpy(extend(count * type.size), values, count * type.size);
      return;
    }
    if (depth > max_value_depth)
      throw Error(fmt::format("a {} lies more than {} deep inside other values", type.name, max_value_depth));
    for (std::size_t i = 0; i < count; ++i) add(type, values + i * type.size, depth + 1);
  }

 private:
  std::byte* extend(std::size_t size) {
    if (size_ + size > out_.size()) out_.resize(2 * (size_ + size));
    return &out_[std::exchange(size_, size_ + size)];
  }

  void add_number(auto number) { std::memcpy(extend(sizeof number), &number, sizeof number); }

  void add(const TypeDescription& type, const std::byte* value, int depth) {
    if (type.kind == TypeKind::boolean) {
      add_number(*value != std::byte{});
    } else if (type.kind == TypeKind::opaque) {
      std::transform(value, value + type.size, type.traits.live_bits.begin(), extend(type.size), std::bit_and{});
    } else if (type.kind == TypeKind::structure) {
      for (const FieldDescription& field : type.fields) add_field(field, value, depth);
      if (type.fields.empty()) add_number(std::byte{});
    } else {
      add_elements(type, elements_of(type, value), depth);
    }
  }

  void add_field(const FieldDescription& field, const std::byte* object, int depth) {
    if (field.bit_count == 0) {
      add_all(*field.type, object + field.offset, 1, depth);
      return;
    }
    store_integer(*field.type, extend(field.type->size), load_bits(field, object));
  }

  void add_elements(const TypeDescription& type, const Elements& elements, int depth) {
    if (!elements.type || elements.count > max_list_size)
      throw Error(fmt::format("a {} has lost its value, or holds more than {} elements", type.name, max_list_size));
    if (type.kind == TypeKind::variant) add_number(static_cast<std::uint16_t>(elements.alternative));
    if (type.kind == TypeKind::optional) add_number(elements.count > 0);
    if (type.kind == TypeKind::list || type.kind == TypeKind::text)
      add_number(static_cast<std::uint32_t>(elements.count));
    if (type.kind == TypeKind::array && elements.count == 0) add_number(std::byte{});
    add_all(*elements.type, elements.at(0), elements.count, depth);
  }

  Bytes& out_;
  std::size_t size_ = 0;
};

/// `mask` is that of one value.
std::span<const std::byte> masked(std::span<const std::byte> values, std::span<const std::byte> mask, std::byte* copy) {
  for (std::size_t start = 0; start < values.size(); start += mask.size()) {
    for (std::size_t i = 0; i < mask.size(); ++i) copy[start + i] = values[start + i] & mask[i];
  }
  return {copy, values.size()};
}

}  // namespace

std::span<const std::byte> encoded(const TypeDescription& type, const void* values, std::size_t count, Bytes& scratch) {
  if (is_its_own_encoding(type)) return {as_bytes(values), count * type.size};
  Encoder encoder(scratch);
  encoder.add_all(type, as_bytes(values), count, 0);
  return encoder.bytes();
}

std::span<const std::byte> live_bytes(const TypeDescription& type, const void* values, std::size_t count,
                                      Bytes& scratch) {
  const std::span all(as_bytes(values), count * type.size);
  if (!type.traits.has_gaps) return all;
  if (type.traits.has_own_layout) return encoded(type, values, count, scratch);
  scratch.assign(type.size + all.size(), {});
  mark_live_bits(type, scratch.data());
  return masked(all, {scratch.data(), type.size}, scratch.data() + type.size);
}

std::span<const std::byte> format_1_bytes(TypeId type, const void* values, std::size_t count, Bytes& scratch) {
  if (type->size == 0 || !type->clear_padding) return live_bytes(type->description(), values, count, scratch);
  // One value of all ones shows where the padding is, aligned as the type may need.
  const std::span all(as_bytes(values), count * type->size);
  scratch.assign(max_plain_alignment + type->size + all.size(), std::byte{0xFF});
  void* aligned = scratch.data();
  std::size_t room = scratch.size();
  const std::span mask(static_cast<std::byte*>(std::align(max_plain_alignment, type->size, aligned, room)), type->size);
  type->clear_padding(mask.data());
  return std::ranges::count(mask, std::byte{}) == 0 ? all : masked(all, mask, mask.data() + mask.size());
}

std::uint64_t hash_of_value(TypeId type, const void* value) {
  Bytes scratch;
  const std::span bytes = live_bytes(type->description(), value, type->size == 0 ? 0 : 1, scratch);
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), XXH3_64bits(type->cpp_name.data(), type->cpp_name.size()));
}

}  // namespace tw::detail
