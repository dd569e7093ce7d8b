#include <gmock/gmock.h>

#include <cmath>

#include <tickwork/runtime/detail/text.hpp>

namespace tw::test {
namespace {

using detail::parse_number;

TEST(ParseNumber, RoundsOnceAndTakesOnlyAWholeText) {
  EXPECT_EQ(parse_number<float>("1.00000005960464477539062500001"), std::nextafter(1.0F, 2.0F));
  EXPECT_EQ(parse_number<float>("1e-45"), std::numeric_limits<float>::denorm_min());
  EXPECT_EQ(parse_number<double>("-.5e1"), -5);
  EXPECT_EQ(parse_number<double>("0.0e17"), 0);
  EXPECT_EQ(parse_number<double>("inf"), std::numeric_limits<double>::infinity());
  for (const char* text : {"", "1,5", "1 ", " 1", "0x10", "1e39", "-1e39", "1e-50"})
    EXPECT_EQ(parse_number<float>(text), std::nullopt) << text;
  EXPECT_EQ(parse_number<std::uint8_t>("256"), std::nullopt);
}

}  // namespace
}  // namespace tw::test
