// Times 2D frames with `Redraw::damage` against `Redraw::full`, from where tracking saves most to where it cannot save.
#include <random>
#include <utility>

#include "timing.hpp"

namespace draw_bench {
namespace {

constexpr glm::vec2 picture_size{1024, 768};

/// Circles all over the picture, of which some go back and forth.
class Swarm {
 public:
  Swarm(std::int64_t count, std::int64_t moving) : moving_(moving), circles_(count, {6}) {
    std::mt19937 random(1);
    const auto up_to = [&](float most) { return std::uniform_real_distribution(0.0F, most)(random); };
    for (std::uint32_t index = 0; std::cmp_less(index, count); ++index) {
      entities_.push_back({index, 1});
      positions_.emplace_back(glm::vec3{up_to(picture_size.x), up_to(picture_size.y), 0});
    }
  }

  tw::Frame next_frame() {
    const tw::Moment moment = frames_.advance();
    for (std::size_t i = 0; i < moving_; ++i) positions_[i].x += moment.tick % 16 < 8 ? 1.5F : -1.5F;
    return frames_.publish(0.25F, entities_, positions_, circles_);
  }

 private:
  std::size_t moving_;
  std::vector<tw::Entity> entities_;
  std::vector<tw::Position> positions_;
  std::vector<tw::Circle> circles_;
  FrameSource frames_;
};

void damage_against_full(benchmark::State& state) {
  Swarm swarm(state.range(0), state.range(1));
  const tw::Camera2D camera{.center = picture_size / 2.0F};
  tw::Viewer damage(timed({.camera = camera}));
  tw::Viewer full(timed({.camera = camera, .redraw = tw::Redraw::full}));
  const auto [tracked, whole] = time_interleaved(state, swarm, drawing_with(damage), drawing_with(full));
  state.counters = {{"full_ms", whole * 1000}, {"cost", tracked / whole}, {"redrawn", damage.redrawn_fraction()}};
}

void from_few_moving_to_all(benchmark::internal::Benchmark* timed) {
  timed->ArgNames({"circles", "moving"});
  for (const int moving : {10, 100, 300, 1'000, 3'000}) timed->Args({10'000, moving});
  for (const int all : {10, 100, 1'000, 10'000, 100'000}) timed->Args({all, all});
}

BENCHMARK(damage_against_full)->Apply(in_milliseconds)->Apply(from_few_moving_to_all);

}  // namespace
}  // namespace draw_bench
