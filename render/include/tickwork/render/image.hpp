#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <vector>

#include <tickwork/runtime/components.hpp>

namespace tw {

/// A picture in memory. A plain value, for any thread.
struct Image {
  /// The limits of one that is loaded, or made an atlas.
  static constexpr int max_side = 16'384;
  static constexpr std::int64_t max_pixels = std::int64_t{1} << 26;
  static constexpr std::size_t max_file_bytes = std::size_t{1} << 30;

  int width = 0;
  int height = 0;
  std::vector<Color> pixels{};  ///< Row by row, from the top.

  Color at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const Image&) const = default;
};

/// How `Viewer::add_atlas` cuts up an image, and how its sprites are drawn. A plain value, for any thread.
struct AtlasOptions {
  glm::ivec2 frame_size{0, 0};  ///< In pixels. Zero makes the whole image one frame.

  /// Whether pixels are blended as a sprite is scaled, turned, or moved by less than a pixel. Otherwise they stay
  /// sharp, and an upright sprite moves in whole pixels.
  bool smooth = false;
};

/// Reads a PNG of any kind, as 8 bits of red, green, blue and alpha. Throws with the file's name and the cause.
/// Any thread.
Image load_png(const std::filesystem::path& file);

/// Writes `image` as a PNG, or throws with the file's name and the cause. Any thread.
void save_png(const Image& image, const std::filesystem::path& file);

}  // namespace tw
