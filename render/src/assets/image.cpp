#include <fmt/core.h>
#include <stb_image_write.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include <tickwork/render/image.hpp>
#include <tickwork/runtime/error.hpp>

namespace tw {

void save_png(const Image& image, const std::filesystem::path& file) {
  const auto failure = [&](std::string_view cause) {
    return Error(fmt::format("cannot write {}: {}", file.string(), cause));
  };
  if (image.width <= 0 || image.height <= 0 ||
      image.pixels.size() != static_cast<std::size_t>(image.width) * image.height) {
    throw failure(fmt::format("the image is {}x{} and has {} pixels", image.width, image.height, image.pixels.size()));
  }

  std::ofstream stream(file, std::ios::binary);
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::ofstream*>(to)->write(static_cast<const char*>(bytes), count);
  };
  if (stream && stbi_write_png_to_func(append, &stream, image.width, image.height, 4, image.pixels.data(), 0) == 0) {
    throw failure("there is not enough memory to compress it");
  }
  if (stream) stream.close();
  if (!stream) throw failure(std::generic_category().message(errno));
}

}  // namespace tw
