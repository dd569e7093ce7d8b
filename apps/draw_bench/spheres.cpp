// Times 3D frames, each with a new tick to upload.
#include <cmath>
#include <optional>
#include <random>
#include <utility>

#include "plain_spheres.hpp"
#include "timing.hpp"

namespace draw_bench {
namespace {

const tw::Camera whole_disc{.position = {0, 4400, 5200}, .lens = {.field_of_view = 0.5F}};

/// Spheres of radius 5 that circle in a disc of radius 2,000.
class Orbits {
 public:
  explicit Orbits(std::int64_t count) : positions_(count), spheres_(count, {5}) {
    std::mt19937 random(1);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    const auto channel = [&] { return static_cast<std::uint8_t>(between(64, 255)); };
    for (std::uint32_t index = 0; std::cmp_less(index, count); ++index) {
      entities_.push_back({index, 1});
      orbits_.push_back({between(0, 6.283F), between(10, 2000), between(0.5F, 3)});
      colors_.push_back({channel(), channel(), channel()});
    }
  }

  tw::Frame next_frame() {
    const tw::Moment moment = frames_.advance();
    for (std::size_t i = 0; i < orbits_.size(); ++i) {
      const float angle = orbits_[i].start + orbits_[i].speed * static_cast<float>(tw::to_seconds(moment.time));
      positions_[i] = {std::sin(angle) * orbits_[i].radius, 0, std::cos(angle) * orbits_[i].radius};
    }
    return frames_.publish(0.5F, entities_, positions_, spheres_, colors_);
  }

 private:
  struct Orbit {
    float start, radius, speed;
  };

  std::vector<Orbit> orbits_;
  std::vector<tw::Entity> entities_;
  std::vector<tw::Position> positions_;
  std::vector<tw::Sphere> spheres_;
  std::vector<tw::Color> colors_;
  FrameSource frames_;
};

void against_a_draw_call_each(benchmark::State& state) {
  Orbits orbits(state.range(0));
  tw::Viewer viewer(timed({.camera = whole_disc}));
  tw::Viewer host(timed({.camera = whole_disc, .redraw = tw::Redraw::full}));
  std::optional<PlainSpheres> plain;
  const tw::Frame* spheres = nullptr;
  host.on_draw([&](tw::Stage&, const tw::DrawContext& context) {
    if (!plain) plain.emplace(context);
    plain->draw(*spheres, context);
  });
  const auto [ours, theirs] = time_interleaved(state, orbits, drawing_with(viewer), [&](const tw::Frame& frame) {
    spheres = &frame;
    return seconds_to_draw(host, {});
  });
  state.counters = {{"plain_ms", theirs * 1000}, {"times_as_fast", theirs / ours}};
  state.SetLabel(viewer.gl_renderer());
  host.attach();
  plain.reset();
  host.detach();
}

void with_the_overlay(benchmark::State& state) {
  Orbits orbits(state.range(0));
  tw::Viewer with(timed({.camera = whole_disc, .overlay = true}));
  tw::Viewer without(timed({.camera = whole_disc}));
  const auto [shown, hidden] = time_interleaved(state, orbits, drawing_with(with), drawing_with(without));
  state.counters = {{"overlay_ms", (shown - hidden) * 1000}};
}

void time_view(benchmark::State& state, const tw::Camera& camera) {
  Orbits orbits(state.range(0));
  tw::Viewer viewer(timed({.camera = camera}));
  time_interleaved(state, orbits, drawing_with(viewer), [](const tw::Frame&) { return 0.0; });
}

void all_in_view(benchmark::State& state) { time_view(state, whole_disc); }
void rim_in_view(benchmark::State& state) { time_view(state, {.position = {2050, 200, 0}, .target = {2050, 0, 0}}); }

BENCHMARK(against_a_draw_call_each)->Apply(in_milliseconds)->Arg(10'000)->Iterations(12);
BENCHMARK(with_the_overlay)->Apply(in_milliseconds)->Arg(100)->Iterations(360);
BENCHMARK(all_in_view)->Apply(in_milliseconds)->Arg(1'000)->Arg(10'000)->Arg(100'000)->Arg(1'000'000);
BENCHMARK(rim_in_view)->Apply(in_milliseconds)->Arg(10'000)->Arg(1'000'000)->Iterations(20);

}  // namespace
}  // namespace draw_bench
