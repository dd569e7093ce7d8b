// A copy of stb that is ours alone. Its settings, such as flipping, are global, and an app may change those of its own.
#pragma once

#include <optional>
#include <ostream>
#include <span>

#include <tickwork/render/image.hpp>

namespace tw::detail {

/// What the header of an encoded image says, or zero.
glm::ivec2 size_of_encoded(std::span<const std::byte> file);

/// None if it cannot be read, and then `decoding_failure` says why on the same thread.
std::optional<Image> decode_image(std::span<const std::byte> file);
const char* decoding_failure();

/// Returns false if there is not enough memory.
bool encode_png(const Image& image, std::ostream& stream);

}  // namespace tw::detail
