#include "shared/assets/srgb.hpp"

#include <array>
#include <cmath>

namespace tw::detail {
namespace {

std::uint8_t to_byte(float value) {
  return static_cast<std::uint8_t>(std::lround(std::fmin(std::fmax(value, 0.0F), 1.0F) * 255));
}

std::uint8_t encode_channel(float linear) {
  return to_byte(linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F);
}

}  // namespace

glm::vec4 to_linear(Color color) {
  static const std::array<float, 256> decoded = [] {
    std::array<float, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
      const float value = static_cast<float>(byte) / 255;
      table[byte] = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    }
    return table;
  }();
  return {decoded[color.r], decoded[color.g], decoded[color.b], static_cast<float>(color.a) / 255};
}

Color to_srgb(glm::vec4 linear) {
  return {encode_channel(linear.r), encode_channel(linear.g), encode_channel(linear.b), to_byte(linear.a)};
}

}  // namespace tw::detail
