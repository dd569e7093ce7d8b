#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "apps/program.hpp"

namespace tw::test {

/// An X server of our own, which keeps its screen in a file.
class Screen {
 public:
  static constexpr int width = 800;
  static constexpr int height = 600;

  Screen() : server_(folder_, "Xvfb -displayfd 3 -nolisten tcp -noreset -fbdir . -screen 0 800x600x24 3>number") {
    if (!in_time([&] { return folder_.read("number").ends_with('\n'); }))
      throw std::runtime_error("Xvfb did not start");
    prefix_ = "env -u WAYLAND_DISPLAY DISPLAY=:" + std::to_string(std::stoi(folder_.read("number"))) + " ";
  }

  Process start(const std::string& command) const { return {folder_, prefix_ + command}; }
  std::filesystem::path path_of(const std::string& file) const { return folder_ / file; }

  std::string read(const std::string& file) const { return folder_.read(file); }
  void kill() const { server_.signal(SIGTERM); }

  /// Runs xdotool on our window, which `%1` stands for. Returns false if there is none.
  bool xdotool(const std::string& title, const std::string& commands) const {
    return start("xdotool search --onlyvisible --name '" + title + "' " + commands).wait().status == 0;
  }

  void grab() {
    const std::string dump = folder_.read("Xvfb_screen0");
    pixels_ = dump.substr(dump.size() - std::size_t{4} * width * height);
  }

  /// The least of the red, green and blue of a pixel, and the greatest.
  std::pair<int, int> range_at(glm::ivec2 at) const {
    const auto channel = [&](int index) {
      return int{static_cast<unsigned char>(pixels_[4 * (at.y * width + at.x) + index])};
    };
    return std::minmax({channel(0), channel(1), channel(2)});
  }

  /// How many pixels have the viewer's usual background.
  int count_sky() {
    grab();
    int count = 0;
    for (int i = 0; i < width * height; ++i) count += range_at({i % width, i / width}) == std::pair(10, 20) ? 1 : 0;
    return count;
  }

  /// A pixel well inside something bright.
  std::optional<glm::ivec2> find_object(glm::ivec2 size) {
    grab();
    const auto bright = [&](int x, int y) { return range_at({x, y}).second > 90; };
    for (int y = 4; y < size.y - 4; ++y) {
      for (int x = 4; x < size.x - 4; ++x) {
        if (bright(x, y) && bright(x - 4, y) && bright(x + 4, y) && bright(x, y - 4) && bright(x, y + 4))
          return {{x, y}};
      }
    }
    return std::nullopt;
  }

  /// Whether the lower right corner of a window of this size has a white frame of 200 pixels with an object inside.
  bool shows_inset(glm::ivec2 size) {
    grab();
    const glm::ivec2 corner = size - 210;
    for (int i = 0; i < 200; ++i) {
      if (range_at(corner + glm::ivec2(i, 0)).first < 250 || range_at(corner + glm::ivec2(199, i)).first < 250)
        return false;
    }
    return range_at(corner + 100).second > 60;
  }

 private:
  ScratchFolder folder_;
  Process server_;
  std::string prefix_;
  std::string pixels_;
};

}  // namespace tw::test
