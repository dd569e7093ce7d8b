// Decodes the textures of models, which may be PNG or JPEG. It uses a private copy of stb, because stb's settings, such
// as flipping, are global, and an app may change them in its own copy.
#pragma once

#include <optional>
#include <span>

#include <tickwork/render/image.hpp>

namespace tw::detail {

/// Returns the size in an encoded image's header, or zero if the header cannot be read.
glm::ivec2 size_of_encoded(std::span<const std::byte> file);

/// Returns nothing if the file cannot be decoded.
std::optional<Image> decode_image(std::span<const std::byte> file);

}  // namespace tw::detail
