#include "values/value_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <bit>
#include <cmath>

#include <tickwork/runtime/detail/layout.hpp>
#include <tickwork/runtime/error.hpp>

#include "id_text.hpp"
#include "values/field_route.hpp"

namespace tw::detail {
namespace {

/// How much of a struct or a list a `FieldValue` spells out.
constexpr std::size_t longest_summary = 200;

/// The usual NaN is "nan" or "-nan". Any other shows its bits.
template <class Float, class Bits>
std::string float_text(const void* at) {
  Float number{};
  std::memcpy(&number, at, sizeof number);
  const auto bits = std::bit_cast<Bits>(number);
  const bool is_usual = bits << 1 == std::bit_cast<Bits>(std::numeric_limits<Float>::quiet_NaN()) << 1;
  return std::isnan(number) && !is_usual ? fmt::format("nan({:#x})", bits) : fmt::format("{}", number);
}

std::string number_text(ValueView value) {
  const TypeDescription& number = number_of(value.type());
  if (number.kind == TypeKind::signed_integer) return std::to_string(value.integer());
  if (number.kind == TypeKind::unsigned_integer) return std::to_string(static_cast<std::uint64_t>(value.integer()));
  return number.size == sizeof(float) ? float_text<float, std::uint32_t>(address_of(value))
                                      : float_text<double, std::uint64_t>(address_of(value));
}

/// The unit of a duration, with a leading space.
std::string unit_of(const TypeDescription& duration) {
  using Period = std::pair<std::int64_t, std::int64_t>;
  const Period period(duration.period_numerator, duration.period_denominator);
  for (const auto& [known, unit] : {std::pair{Period(1, 1'000'000'000), " ns"},
                                    {{1, 1'000'000}, " us"},
                                    {{1, 1000}, " ms"},
                                    {{1, 1}, " s"},
                                    {{60, 1}, " min"},
                                    {{3600, 1}, " h"}}) {
    if (period == known) return unit;
  }
  return fmt::format(" x {}/{} s", period.first, period.second);
}

std::string scalar_text(ValueView value) {
  const TypeKind kind = value.type().kind;
  if (kind == TypeKind::boolean) return value.integer() != 0 ? "true" : "false";
  if (kind == TypeKind::entity) return value.entity() == Entity{} ? "none" : id_text(value.entity());
  if (kind == TypeKind::enumeration && !value.text().empty()) return printable(value.text());
  return number_text(value) + (kind == TypeKind::duration ? unit_of(value.type()) : "");
}

class TextWriter {
 public:
  explicit TextWriter(std::size_t longest) : longest_(longest) {}

  void add(ValueView value) {
    const TypeDescription& type = value.type();
    if (is_scalar(type.kind)) {
      text += scalar_text(value);
    } else if (holds_text(type)) {
      const std::string_view letters = letters_of(value);
      text += in_quotes(letters.substr(0, longest_)) + (letters.size() > longest_ ? "..." : "");
    } else if (type.kind == TypeKind::opaque) {
      const std::string digits = type.traits.plain ? to_hex(value) : "?";
      text += '<' + digits.substr(0, longest_) + (digits.size() > longest_ ? "...>" : ">");
    } else if (type.kind == TypeKind::optional || type.kind == TypeKind::variant) {
      add_held(value);
    } else {
      add_parts(value);
    }
  }

  std::string text;

 private:
  void add_held(ValueView wrapper) {
    if (wrapper.size() == 0) {
      text += "none";
      return;
    }
    if (wrapper.type().kind == TypeKind::variant) text += printable(alternative_name(wrapper)) + ' ';
    const bool is_nested = wrapper.type().kind == TypeKind::optional && wrapper[0].type().kind == TypeKind::optional;
    text += is_nested ? "[" : "";
    add(wrapper[0]);
    text += is_nested ? "]" : "";
  }

  void add_parts(ValueView whole) {
    const bool has_fields = whole.type().kind == TypeKind::structure;
    text += has_fields ? '{' : '[';
    for (std::size_t i = 0; i < whole.size(); ++i) {
      if (i > 0) text += ", ";
      if (text.size() > longest_) {
        text += "...";
        break;
      }
      if (has_fields) text += printable(whole.type().fields[i].name) + ": ";
      add(whole[i]);
      if (!has_fields) i += add_repeats(whole, i);
    }
    text += has_fields ? '}' : ']';
  }

  /// Abbreviates a long run of equal elements with its length. Returns how many further elements that covers.
  std::size_t add_repeats(ValueView list, std::size_t first) {
    constexpr std::size_t many = 8;
    const Elements elements = elements_of(list.type(), address_of(list));
    std::size_t count = 1;
    while (first + count < elements.count && are_equal(*elements.type, elements.at(first), elements.at(first + count)))
      ++count;
    if (count < many) return 0;
    text += fmt::format(" ({} times)", count);
    return count - 1;
  }

  std::size_t longest_;
};

template <class T>
std::optional<ScalarBytes> bytes_of_scalar(std::optional<T> value) {
  if (!value) return std::nullopt;
  ScalarBytes bytes{};
  std::memcpy(bytes.data(), &*value, sizeof(T));
  return bytes;
}

std::optional<ScalarBytes> parse_as_number(const TypeDescription& number, std::string_view text) {
  if (number.kind == TypeKind::floating_point) {
    return number.size == sizeof(float) ? bytes_of_scalar(parse_number<float>(text))
                                        : bytes_of_scalar(parse_number<double>(text));
  }
  const std::optional<ScalarBytes> wide = number.kind == TypeKind::signed_integer
                                              ? bytes_of_scalar(parse_number<std::int64_t>(text))
                                              : bytes_of_scalar(parse_number<std::uint64_t>(text));
  return wide && load_integer(number, wide->data()) == std::bit_cast<std::int64_t>(*wide) ? wide : std::nullopt;
}

std::string what_it_takes(const TypeDescription& type) {
  if (type.kind == TypeKind::boolean) return "true or false";
  if (type.kind == TypeKind::entity) return "an id such as 12:1, or none";
  std::string names;
  for (const Enumerator& enumerator : type.enumerators) names += enumerator.name + ", ";
  return fmt::format("{}a number that {} holds", names.empty() ? "" : names + "or ", number_of(type).name);
}

}  // namespace

std::string to_text(ValueView value, std::size_t longest) {
  TextWriter writer(longest);
  writer.add(value);
  return std::move(writer.text);
}

std::string_view letters_of(ValueView value) {
  if (value.type().kind == TypeKind::text) return value.text();
  const std::string_view all(static_cast<const char*>(address_of(value)), value.type().count);
  return all.substr(0, all.find_last_not_of('\0') + 1);
}

std::string alternative_name(ValueView variant) {
  const Elements held = elements_of(variant.type(), address_of(variant));
  const bool is_twice = std::ranges::count(variant.type().alternatives, held.type) > 1;
  return is_twice ? fmt::format("{}#{}", held.type->name, held.alternative) : held.type->name;
}

std::string to_hex(ValueView value) {
  const auto* first = static_cast<const std::uint8_t*>(address_of(value));
  std::vector<std::uint8_t> bytes(first, first + value.type().size);
  const std::vector<std::byte>& live = value.type().traits.live_bits;
  for (std::size_t i = 0; i < live.size(); ++i) bytes[i] &= std::to_integer<std::uint8_t>(live[i]);
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::optional<Entity> parse_entity(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const auto index = parse_number<std::uint32_t>(text.substr(0, colon));
  const auto generation = parse_number<std::uint32_t>(text.substr(colon + 1));
  return index && generation ? std::optional(Entity{*index, *generation}) : std::nullopt;
}

ScalarBytes parse_scalar(const TypeDescription& type, std::string_view text) {
  std::string_view word = text.substr(std::min(text.find_first_not_of(' '), text.size()));
  word = word.substr(0, word.find_last_not_of(' ') + 1);
  if (word.starts_with('+')) word.remove_prefix(1);
  if (type.kind == TypeKind::duration && word.ends_with(unit_of(type))) word.remove_suffix(unit_of(type).size());

  std::optional<ScalarBytes> bytes;
  if (type.kind == TypeKind::boolean) {
    if (word == "true" || word == "false") bytes = bytes_of_scalar(std::optional(word == "true"));
  } else if (type.kind == TypeKind::entity) {
    bytes = bytes_of_scalar(word == "none" ? Entity{} : parse_entity(word));
  } else if (const auto named = std::ranges::find(type.enumerators, word, &Enumerator::name);
             named != type.enumerators.end()) {
    bytes = std::bit_cast<ScalarBytes>(named->value);
  } else {
    bytes = parse_as_number(number_of(type), word);
  }
  if (!bytes) throw Error(fmt::format("it takes {}", what_it_takes(type)));
  return *bytes;
}

FieldValue to_field_value(ValueView value, std::string name, std::string path) {
  const ValueView held = unwrapped(value);
  const TypeDescription& type = held.type();
  FieldValue result{std::move(name), std::move(path), &type};
  result.editable = is_scalar(type.kind) || holds_text(type);
  if (holds_text(type)) {
    result.text = letters_of(held);
    return result;
  }
  result.text = to_text(result.editable ? held : value, longest_summary);
  result.parts = held.size();
  if (held.is_number()) result.number = held.number();
  if (type.kind == TypeKind::entity) result.entity = held.entity();
  return result;
}

}  // namespace tw::detail
