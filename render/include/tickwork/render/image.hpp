#pragma once

#include <filesystem>
#include <vector>

#include <tickwork/runtime/components.hpp>

namespace tw {

/// A picture in memory. A plain value, for any thread.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels{};  ///< Row by row, from the top.

  Color at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const Image&) const = default;
};

/// Writes `image` as a PNG, or throws with the file's name and the cause. Any thread.
void save_png(const Image& image, const std::filesystem::path& file);

}  // namespace tw
