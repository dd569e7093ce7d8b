// Times a health bar over each of thousands of moving units, against the same frames with none.
#include <random>
#include <utility>

#include "timing.hpp"
#include "viewer/display.hpp"

namespace draw_bench {
namespace {

class Army {
 public:
  explicit Army(std::int64_t count) : spheres_(count, {0.4F}) {
    std::mt19937 random(1);
    const auto anywhere = [&] { return std::uniform_real_distribution(-100.0F, 100.0F)(random); };
    for (std::uint32_t index = 0; std::cmp_less(index, count); ++index) {
      entities_.push_back({index, 1});
      positions_.emplace_back(glm::vec3{anywhere(), 0, anywhere()});
    }
  }

  tw::Frame next_frame() {
    const tw::Moment moment = frames_.advance();
    for (tw::Position& position : positions_) position.x += moment.tick % 16 < 8 ? 0.3F : -0.3F;
    return frames_.publish(0.25F, entities_, positions_, spheres_);
  }

 private:
  std::vector<tw::Entity> entities_;
  std::vector<tw::Position> positions_;
  std::vector<tw::Sphere> spheres_;
  FrameSource frames_;
};

void health_bars(benchmark::State& state) {
  Army army(state.range(0));
  const tw::ViewerOptions options = timed({.camera = tw::Camera{.position = {0, 260, 150}}});
  tw::detail::Display marked(options, tw::detail::open_offscreen(options));
  tw::Viewer bare(options);
  marked.callbacks().frame.emplace_back([labelled = state.range(1) != 0](tw::Stage& stage) {
    stage.each<tw::Sphere>([&](tw::Entity unit, const tw::Sphere&) {
      const tw::Canvas over = stage.canvas().pinned_to(unit, {0, 2, 0});
      over.rect({-10, -2}, {20, 3}, {60, 0, 0});
      over.rect({-10, -2}, {unit.index % 21, 3}, {0, 220, 0});
      if (labelled) over.text({0, -2}, std::to_string(unit.index % 100), {.align = {0.5F, 1}});
    });
  });
  std::size_t calls = 0;
  const auto draw_marked = [&](const tw::Frame& frame) {
    const std::size_t before = marked.draw_calls_2d();
    const double seconds = seconds_to_draw(marked, frame);
    calls = marked.draw_calls_2d() - before;
    return seconds;
  };
  const double without = time_interleaved(state, army, draw_marked, drawing_with(bare)).second;
  state.counters = {{"without_ms", without * 1000}, {"draw_calls", static_cast<double>(calls)}};
}

BENCHMARK(health_bars)->Apply(in_milliseconds)->ArgNames({"units", "labels"})->Args({5'000, 0})->Args({5'000, 1});

}  // namespace
}  // namespace draw_bench
