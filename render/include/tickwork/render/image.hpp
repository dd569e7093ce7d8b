#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <vector>

#include <tickwork/runtime/components.hpp>

namespace tw {

/// An RGBA picture in memory. It is a plain value, and any thread may use it.
struct Image {
  /// The limits on an image that is loaded from a file or used as an atlas.
  static constexpr int max_side = 16'384;
  static constexpr std::int64_t max_pixels = std::int64_t{1} << 26;
  static constexpr std::size_t max_file_bytes = std::size_t{1} << 30;

  int width = 0;
  int height = 0;
  std::vector<Color> pixels{};  ///< Stored row by row, from the top.

  /// Returns the pixel in column `x` of row `y`. Neither is range-checked.
  Color at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const Image&) const = default;
};

/// How `Viewer::add_atlas` cuts an image into frames, and how its sprites are filtered. It is a plain value, and any
/// thread may use it.
struct AtlasOptions {
  glm::ivec2 frame_size{0, 0};  ///< In pixels. Zero makes the whole image one frame.

  /// Whether a sprite is filtered linearly when it is scaled, rotated, or moved by less than a pixel. Otherwise its
  /// pixels stay sharp, and an upright sprite moves in whole pixels.
  bool smooth = false;
};

/// Reads a PNG of any type, and converts it to 8-bit RGBA. On failure it throws an error that names the file and the
/// cause. Any thread may call it.
Image load_png(const std::filesystem::path& file);

/// Writes `image` as a PNG. On failure it throws an error that names the file and the cause. Any thread may call it.
void save_png(const Image& image, const std::filesystem::path& file);

}  // namespace tw
