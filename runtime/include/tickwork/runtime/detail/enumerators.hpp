// Finds an enum's enumerators, by having the compiler spell many values: it uses a name where there is one.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include <tickwork/runtime/description.hpp>
#include <tickwork/runtime/detail/spelling.hpp>

namespace tw::detail {

inline constexpr std::int64_t lowest_seen_enumerator = -128;
inline constexpr std::int64_t highest_seen_enumerator = 255;

/// The values that are tried: those in the range above that the underlying type can hold, and then its higher powers of
/// two.
struct EnumCandidates {
  constexpr EnumCandidates(std::size_t size, bool is_signed)
      : first(is_signed ? lowest_seen_enumerator : 0),
        run(size == 1 ? 256 : static_cast<std::size_t>(highest_seen_enumerator + 1 - first)),
        count(run + (size == 1 ? 0 : 8 * size - 8 - (is_signed ? 1 : 0))) {}

  constexpr std::int64_t operator[](std::size_t index) const {
    return static_cast<std::int64_t>(index < run ? first + index : std::uint64_t{256} << (index - run));
  }

  std::int64_t first;
  std::size_t run;
  std::size_t count;
};

template <class Number>
inline constexpr EnumCandidates enum_candidates{sizeof(Number), std::is_signed_v<Number>};

template <class Number, std::size_t... I>
auto candidate_list(std::index_sequence<I...>)
    -> std::integer_sequence<Number, static_cast<Number>(enum_candidates<Number>[I])...>;

/// Instantiated once for all enums with the same underlying type.
template <class Number>
struct CandidatesOf {
  using Values = decltype(candidate_list<Number>(std::make_index_sequence<enum_candidates<Number>.count>{}));
};

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wenum-constexpr-conversion"
#endif

/// An enum with no fixed type has only the values that fit the bits of its enumerators. Newer Clang refuses the others
/// as constants, so those stay numbers.
template <class Enum, auto Value>
inline constexpr auto enum_or_number = Value;

template <class Enum, auto Value>
  requires requires { text_with<static_cast<Enum>(Value)>(); }
inline constexpr Enum enum_or_number<Enum, Value> = __builtin_bit_cast(Enum, Value);

template <class Enum, class Number, Number... Values>
constexpr const char* enumerator_text(std::integer_sequence<Number, Values...>) {
  if constexpr (requires { Enum{Number{}}; }) {  // Its type is fixed, and this is quicker to compile.
    return text_with<__builtin_bit_cast(Enum, Values)...>();
  } else {
    return text_with<enum_or_number<Enum, Values>...>();
  }
}

#ifdef __clang__
#pragma clang diagnostic pop
#endif

/// Fills in an enum's enumerators from `text`, which is the compiler's spelling of each of `candidates`.
void read_enumerators(TypeDescription& type, const char* text, EnumCandidates candidates);

}  // namespace tw::detail
