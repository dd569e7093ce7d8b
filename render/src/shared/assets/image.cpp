#include "shared/assets/image.hpp"

#include <fmt/format.h>

#include <tickwork/runtime/detail/text.hpp>

#include "shared/assets/file.hpp"
#include "shared/assets/png.hpp"

namespace tw {
namespace {

void write_png(const Image& image, const std::filesystem::path& file) {
  detail::require_consistent_size(image);
  const std::string bytes = detail::encode_png(image);
  std::ofstream stream(file, std::ios::binary);
  if (stream.write(bytes.data(), std::ssize(bytes))) stream.close();
  if (!stream) throw Error(std::generic_category().message(errno));
}

}  // namespace

void detail::require_consistent_size(const Image& image) {
  const std::int64_t area = std::int64_t{image.width} * image.height;
  if (image.width > 0 && image.height > 0 && std::ssize(image.pixels) == area) return;
  throw Error(fmt::format("the image is {}x{} and has {} pixels", image.width, image.height, image.pixels.size()));
}

void detail::require_size_in_limits(std::int64_t width, std::int64_t height) {
  if (std::max(width, height) <= Image::max_side && width * height <= Image::max_pixels) return;
  throw Error(fmt::format("the image is {}x{}, and the limit is {} pixels a side and {} in all; split it or shrink it",
                          width, height, Image::max_side, Image::max_pixels));
}

Image load_png(const std::filesystem::path& file) {
  try {
    return detail::decode_png(detail::read_file(file, Image::max_file_bytes));
  } catch (const std::exception& error) {
    throw Error(fmt::format("cannot load {}: {}", detail::path_text(file), error.what()));
  }
}

void save_png(const Image& image, const std::filesystem::path& file) {
  try {
    write_png(image, file);
  } catch (const Error& error) {
    throw Error(fmt::format("cannot write {}: {}", detail::path_text(file), error.what()));
  }
}

}  // namespace tw
