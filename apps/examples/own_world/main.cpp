// An app with a world of its own, in plain arrays. It uses the loops and the viewer, and nothing of tickwork::sim.

#include <cmath>
#include <iostream>
#include <tickwork/render.hpp>

class Wave final : public tw::Ticker {
 public:
  Wave() {
    for (int z = -20; z < 20; ++z) {
      for (int x = -20; x < 20; ++x) {
        ids_.push_back({static_cast<std::uint32_t>(ids_.size()), 1});
        positions_.emplace_back(glm::vec3(x, 0, z));
        spheres_.push_back({0.4F});
        colors_.push_back({static_cast<std::uint8_t>(130 + 5 * x), 170, static_cast<std::uint8_t>(150 + 5 * z)});
      }
    }
  }

  tw::Moment moment() const override { return moment_; }

  /// So few that only blending makes it smooth.
  double tick_rate() const override { return 15; }

  void tick(const tw::MessageList& /*input*/) override {
    moment_ = {moment_.tick + 1, moment_.time + tw::tick_length(tick_rate())};
    const auto seconds = static_cast<float>(tw::to_seconds(moment_.time));
    for (tw::Position& at : positions_) at.y = 2 * std::sin(std::hypot(at.x, at.z) / 2 - 3 * seconds);
  }

  tw::SnapshotRef publish() override {
    builder_.add(ids_, positions_, spheres_, colors_);
    return builder_.finish(moment_);
  }

 private:
  tw::Moment moment_;
  std::vector<tw::Entity> ids_;
  std::vector<tw::Position> positions_;
  std::vector<tw::Sphere> spheres_;
  std::vector<tw::Color> colors_;
  tw::SnapshotBuilder builder_;
};

int main() {
  Wave wave;
  const bool window = tw::Viewer::can_open_window();
  tw::Viewer viewer({.title = "A world of its own", .offscreen = !window});
  const tw::RunReport report = tw::run(wave, viewer, window ? tw::LoopOptions{} : tw::LoopOptions{.ticks = 10});
  std::cout << report.ticks << " ticks, " << report.frames << " frames\n";
}
