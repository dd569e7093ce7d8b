// Reads the textures of models, which may be PNG or JPEG. This copy of stb is ours alone: its settings, such as
// flipping, are global, and an app may change those of its own.
#pragma once

#include <optional>
#include <span>

#include <tickwork/render/image.hpp>

namespace tw::detail {

/// What the header of an encoded image says, or zero.
glm::ivec2 size_of_encoded(std::span<const std::byte> file);

/// None if it cannot be read.
std::optional<Image> decode_image(std::span<const std::byte> file);

}  // namespace tw::detail
