// For each number of fields, the two constructs that a pack cannot expand to: a list of `{}`, and a structured binding.
#pragma once

#include <cstddef>

namespace tw::detail {

inline constexpr std::size_t max_fields = 128;

template <std::size_t Count>
struct Arity;

template <>
struct Arity<0> {
  template <class T, class... More>
  static constexpr bool initialises = requires { T{More{}...}; };
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists
// clang-format off
#define TICKWORK_OPEN(...) __VA_ARGS__

// Defines `Arity<n + 1>`. `braces` and `names` are lists in parentheses, of n items that each end with a comma.
#define TICKWORK_ARITY(n, name, braces, names)                                               \
  template <>                                                                                \
  struct Arity<n + 1> {                                                                      \
    template <class T, class... More>                                                        \
    static constexpr bool initialises = requires { T{TICKWORK_OPEN braces {}, More{}...}; }; \
                                                                                             \
    static constexpr auto visit(const auto& object, auto visitor) {                          \
      const auto& [TICKWORK_OPEN names name] = object;                                       \
      return visitor(TICKWORK_OPEN names name);                                              \
    }                                                                                        \
  };

// Each macro expands the previous one twice, the second time with lists that are longer by the first half. A digit is
// appended to `p` to keep the names distinct.
#define TICKWORK_ITEMS_1(item, p) item(p)
#define TICKWORK_ITEMS_2(item, p) TICKWORK_ITEMS_1(item, p##0) TICKWORK_ITEMS_1(item, p##1)
#define TICKWORK_ITEMS_4(item, p) TICKWORK_ITEMS_2(item, p##0) TICKWORK_ITEMS_2(item, p##1)
#define TICKWORK_ITEMS_8(item, p) TICKWORK_ITEMS_4(item, p##0) TICKWORK_ITEMS_4(item, p##1)
#define TICKWORK_ITEMS_16(item, p) TICKWORK_ITEMS_8(item, p##0) TICKWORK_ITEMS_8(item, p##1)
#define TICKWORK_ITEMS_32(item, p) TICKWORK_ITEMS_16(item, p##0) TICKWORK_ITEMS_16(item, p##1)
#define TICKWORK_ITEMS_64(item, p) TICKWORK_ITEMS_32(item, p##0) TICKWORK_ITEMS_32(item, p##1)
#define TICKWORK_BRACES(name) {},
#define TICKWORK_NAME(name) name,
#define TICKWORK_ADD(list, count, item, p) (TICKWORK_OPEN list TICKWORK_ITEMS_##count(item, p))

#define TICKWORK_ARITIES_2(n, p, b, l) TICKWORK_ARITY(n, p##0, b, l) \
  TICKWORK_ARITY(n + 1, p##1, TICKWORK_ADD(b, 1, TICKWORK_BRACES, p##0), TICKWORK_ADD(l, 1, TICKWORK_NAME, p##0))
#define TICKWORK_ARITIES_4(n, p, b, l) TICKWORK_ARITIES_2(n, p##0, b, l) \
  TICKWORK_ARITIES_2(n + 2, p##1, TICKWORK_ADD(b, 2, TICKWORK_BRACES, p##0), TICKWORK_ADD(l, 2, TICKWORK_NAME, p##0))
#define TICKWORK_ARITIES_8(n, p, b, l) TICKWORK_ARITIES_4(n, p##0, b, l) \
  TICKWORK_ARITIES_4(n + 4, p##1, TICKWORK_ADD(b, 4, TICKWORK_BRACES, p##0), TICKWORK_ADD(l, 4, TICKWORK_NAME, p##0))
#define TICKWORK_ARITIES_16(n, p, b, l) TICKWORK_ARITIES_8(n, p##0, b, l) \
  TICKWORK_ARITIES_8(n + 8, p##1, TICKWORK_ADD(b, 8, TICKWORK_BRACES, p##0), TICKWORK_ADD(l, 8, TICKWORK_NAME, p##0))
#define TICKWORK_ARITIES_32(n, p, b, l) TICKWORK_ARITIES_16(n, p##0, b, l) \
  TICKWORK_ARITIES_16(n + 16, p##1, TICKWORK_ADD(b, 16, TICKWORK_BRACES, p##0), TICKWORK_ADD(l, 16, TICKWORK_NAME, p##0))
#define TICKWORK_ARITIES_64(n, p, b, l) TICKWORK_ARITIES_32(n, p##0, b, l) \
  TICKWORK_ARITIES_32(n + 32, p##1, TICKWORK_ADD(b, 32, TICKWORK_BRACES, p##0), TICKWORK_ADD(l, 32, TICKWORK_NAME, p##0))
#define TICKWORK_ARITIES_128(n, p, b, l) TICKWORK_ARITIES_64(n, p##0, b, l) \
  TICKWORK_ARITIES_64(n + 64, p##1, TICKWORK_ADD(b, 64, TICKWORK_BRACES, p##0), TICKWORK_ADD(l, 64, TICKWORK_NAME, p##0))

TICKWORK_ARITIES_128(0, f, (), ())
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace tw::detail
