#include "shared/assets/image_codec.hpp"

#include <cstring>
#include <memory>

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#include <stb_image.h>

namespace tw::detail {

glm::ivec2 size_of_encoded(std::span<const std::byte> file) {
  glm::ivec2 size(0);
  stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), static_cast<int>(file.size()), &size.x, &size.y,
                        nullptr);
  return size;
}

std::optional<Image> decode_image(std::span<const std::byte> file) {
  Image image;
  const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), static_cast<int>(file.size()), &image.width,
                            &image.height, nullptr, sizeof(Color)),
      stbi_image_free);
  if (!bytes) return std::nullopt;
  image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
  std::memcpy(static_cast<void*>(image.pixels.data()), bytes.get(), image.pixels.size() * sizeof(Color));
  return image;
}

}  // namespace tw::detail
