// Finds the padding in a plain struct, whose bytes are arbitrary and so must reach neither a hash nor a file.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

namespace tw::detail {

#if __has_builtin(__builtin_clear_padding)

/// Zeroes the padding of the T that starts at `bytes`.
template <class T>
void clear_padding(std::byte* bytes) {
  __builtin_clear_padding(reinterpret_cast<T*>(bytes));
}

#else

// Clang has no such builtin, so we walk an aggregate's fields by initialising it from probes that convert to
// anything. Each field is taken to sit at its natural alignment; classes with constructors are taken to be solid.
template <class T>
void clear_padding(std::byte* bytes);

struct FieldProbe {
  std::byte* bytes;
  std::size_t* end;

  template <class Field>
  operator Field() const {
    const std::size_t start = (*end + alignof(Field) - 1) / alignof(Field) * alignof(Field);
    std::memset(bytes + *end, 0, start - *end);
    *end = start + (std::is_empty_v<Field> ? 0 : sizeof(Field));  // NOLINT(bugprone-sizeof-expression): any field
    if constexpr (!std::is_empty_v<Field>) clear_padding<Field>(bytes + start);
    return Field{};
  }
};

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t N>
inline constexpr bool is_std_array<std::array<T, N> > = true;

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wmissing-braces"
#pragma clang diagnostic ignored "-Wmissing-field-initializers"

template <class T, std::size_t... I>
constexpr bool takes_probes(std::index_sequence<I...>) {
  return requires(FieldProbe probe) { T{(void(I), probe)...}; };
}

/// The most probes that T takes, known to be from `Low` to `High`.
template <class T, std::size_t Low, std::size_t High>
constexpr std::size_t field_count() {
  constexpr std::size_t middle = (Low + High + 1) / 2;
  if constexpr (Low == High) {
    return Low;
  } else if constexpr (takes_probes<T>(std::make_index_sequence<middle>{})) {
    return field_count<T, middle, High>();
  } else {
    return field_count<T, Low, middle - 1>();
  }
}

template <class T, std::size_t... I>
void clear_between_fields(std::byte* bytes, std::index_sequence<I...>) {
  // Dry run first: bit-fields and alignas break the assumed layout, and then no byte may be touched.
  std::array<std::byte, sizeof(T) + sizeof...(I) * alignof(T) * 2> copy{};
  std::memcpy(copy.data(), bytes, sizeof(T));
  std::size_t end = 0;
  [[maybe_unused]] const T probed{(void(I), FieldProbe{copy.data(), &end})...};
  if (end == 0 || (end + alignof(T) - 1) / alignof(T) * alignof(T) != sizeof(T)) return;
  std::memcpy(bytes, copy.data(), end);
  std::memset(bytes + end, 0, sizeof(T) - end);
}

#pragma clang diagnostic pop

template <class T>
void clear_padding([[maybe_unused]] std::byte* bytes) {
  if constexpr (is_std_array<T>) {
    using Element = typename T::value_type;
    for (std::size_t i = 0; i < std::tuple_size_v<T>; ++i) clear_padding<Element>(bytes + i * sizeof(Element));
  } else if constexpr (std::is_aggregate_v<T> && !std::is_union_v<T> && !std::has_unique_object_representations_v<T>) {
    clear_between_fields<T>(bytes, std::make_index_sequence<field_count<T, 0, sizeof(T)>()>{});
  }
}

#endif

}  // namespace tw::detail
