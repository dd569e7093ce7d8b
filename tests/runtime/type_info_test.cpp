#include <gtest/gtest.h>

#include <tickwork/runtime.hpp>

namespace tw::test {
namespace {

struct Padded {
  char letter;
  double number;
  std::array<ButtonEvent, 2> events;
};

TEST(TypeInfo, ClearsPaddingAndNothingElse) {
  alignas(Padded) std::array<std::byte, sizeof(Padded)> bytes{};
  bytes.fill(std::byte{0xFF});
  detail::type_id<Padded>->clear_padding(bytes.data());
  EXPECT_EQ(std::ranges::count(bytes, std::byte{0xFF}), 1 + 8 + 2 * 3);
  EXPECT_EQ(bytes[1], std::byte{0});
  EXPECT_EQ(bytes[19], std::byte{0});
}

struct Renamed {
  static constexpr std::string_view stable_name = "game.health";
};

TEST(TypeInfo, NamesDoNotDependOnTheCompiler) {
  struct Local {};
  EXPECT_EQ(detail::type_id<Padded>->name(), "tw::test::Padded");
  EXPECT_EQ(detail::type_id<Local>->name(), "Local");
  EXPECT_EQ(detail::type_id<Renamed>->name(), "game.health");
}

}  // namespace
}  // namespace tw::test
