// PNG encoding and decoding in memory. Each function throws an error that gives the cause.
#pragma once

#include <string>
#include <string_view>

#include <tickwork/render/image.hpp>

namespace tw::detail {

/// Verifies every checksum, so a damaged file never becomes a wrong picture.
Image decode_png(std::string_view file);

std::string encode_png(const Image& image);

}  // namespace tw::detail
