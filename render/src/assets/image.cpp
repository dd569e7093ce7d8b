#include "assets/image.hpp"

#include <fmt/format.h>

#include <array>

#include "assets/file.hpp"
#include "assets/image_codec.hpp"

namespace tw {
namespace {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(0, 4)) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

std::uint32_t png_checksum(std::string_view bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
      std::uint32_t& remainder = remainders[byte] = byte;
      for (int bit = 0; bit < 8; ++bit) remainder = remainder >> 1 ^ ((remainder & 1) != 0 ? 0xEDB8'8320 : 0);
    }
    return remainders;
  }();
  std::uint32_t sum = UINT32_MAX;
  for (const char byte : bytes) sum = table[(sum ^ static_cast<std::uint8_t>(byte)) & 0xFF] ^ sum >> 8;
  return ~sum;
}

/// stb checks no sums, and so would turn a damaged file into a wrong picture.
void check_png(std::string_view file) {
  if (!file.starts_with(png_signature)) throw Error(file.empty() ? "it is empty" : "it is not a PNG; save it as one");
  constexpr std::size_t framing = 12;  // A chunk's length, name and checksum.
  for (std::string_view rest = file.substr(png_signature.size());;) {
    const std::size_t length = big_endian(rest);
    if (rest.size() < framing + length) throw Error("it is cut short or damaged; copy it again");
    const std::string_view name = rest.substr(4, 4);
    if (png_checksum(rest.substr(4, 4 + length)) != big_endian(rest.substr(8 + length))) {
      throw Error(fmt::format("it is damaged: the chunk at byte {} fails its checksum; copy it again",
                              file.size() - rest.size()));
    }
    if (name == "IHDR" && length >= 8) {
      detail::require_size_in_limits(big_endian(rest.substr(8)), big_endian(rest.substr(12)));
    }
    if (name == "IEND") return;
    rest.remove_prefix(framing + length);
  }
}

Image decode_png(std::string_view file) {
  std::optional<Image> image = detail::decode_image(std::as_bytes(std::span(file)));
  if (!image) throw Error(fmt::format("it is not a valid PNG ({}); save it again", detail::decoding_failure()));
  return std::move(*image);
}

void write_png(const Image& image, const std::filesystem::path& file) {
  detail::require_whole(image);
  std::ofstream stream(file, std::ios::binary);
  if (stream && !detail::encode_png(image, stream)) throw Error("there is not enough memory to compress it");
  if (stream) stream.close();
  if (!stream) throw Error(std::generic_category().message(errno));
}

}  // namespace

void detail::require_whole(const Image& image) {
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
    const std::string bytes = detail::read_file(file, Image::max_file_bytes);
    check_png(bytes);
    return decode_png(bytes);
  } catch (const std::exception& error) {
    throw Error(fmt::format("cannot load {}: {}", file.string(), error.what()));
  }
}

void save_png(const Image& image, const std::filesystem::path& file) {
  try {
    write_png(image, file);
  } catch (const Error& error) {
    throw Error(fmt::format("cannot write {}: {}", file.string(), error.what()));
  }
}

}  // namespace tw
