// Measures the constants in shared/damage.hpp. Each is the time of a pass that does one thing, less that of a pass that
// does next to nothing, as a multiple of the time of one pixel of a sprite.
#include <algorithm>
#include <map>

#include "frame/renderer.hpp"
#include "surface/surface.hpp"
#include "timing.hpp"

namespace draw_bench {
namespace {

using tw::detail::Figure;
using tw::detail::Rect;

constexpr Rect whole_canvas{{0, 0}, {1024, 768}};

/// Times the basic operations that 2D frames are made of.
class PassTimer {
 public:
  using Operation = void (PassTimer::*)(Rect);

  explicit PassTimer(const tw::detail::Gl& gl) : gl_(gl) {
    const auto area = static_cast<std::size_t>(whole_canvas.area());
    const tw::Image image{whole_canvas.size.x, whole_canvas.size.y, std::vector(area, tw::Color{9, 99, 199, 200})};
    atlas_ = renderer_.atlases().set({}, image, {});
    renderer_.begin_frame(SIZE_MAX);
    gl.BindFramebuffer(GL_FRAMEBUFFER, source_);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture(), 0);
    everywhere_.reset(whole_canvas);
    everywhere_.add_all();
  }

  void sprite(Rect rect) {
    const Figure figure{.bounds = rect,
                        .center = whole_canvas.middle(),
                        .half_size = whole_canvas.half_size(),
                        .atlas = atlas_.id,
                        .shape = tw::detail::Shape::sprite};
    renderer_.figures().draw({&figure}, everywhere_);
  }
  void copy(Rect rect) { renderer_.figures().copy(rect, texture(), whole_canvas); }
  void fill(Rect rect) { renderer_.figures().fill(rect, {}); }

  /// The blit flips the rows, as a driver does when it copies to a window.
  void present(Rect rect) {
    const glm::ivec2 low = rect.corner;
    const glm::ivec2 high = rect.end();
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, source_);
    gl_.BlitFramebuffer(low.x, low.y, high.x, high.y, low.x, high.y, high.x, low.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }

  /// Returns the mean seconds that `operation` takes for one of `rects`. They must not overlap, so that a driver can
  /// skip none.
  double time(Operation operation, std::span<const Rect> rects) {
    const std::array one_pixel{Rect{{0, 0}, {1, 1}}};
    return (time_pass(operation, rects) - time_pass(operation, one_pixel)) / static_cast<double>(rects.size());
  }

 private:
  GLuint texture() { return renderer_.atlases().texture(atlas_.id); }

  double time_pass(Operation operation, std::span<const Rect> rects) {
    const tw::Duration start = clock_.now();
    renderer_.target().begin(whole_canvas.size, true);
    renderer_.figures().begin(whole_canvas);
    for (const Rect rect : rects) (this->*operation)(rect);
    renderer_.figures().end();
    gl_.Finish();
    return tw::to_seconds(clock_.now() - start);
  }

  const tw::detail::Gl& gl_;
  tw::detail::Renderer renderer_{gl_, {}};
  tw::detail::Damage everywhere_;
  tw::Atlas atlas_;
  tw::detail::GlObject source_ = tw::detail::GlObject::framebuffer(gl_);
  tw::Clock clock_;
};

/// Squares of `side` pixels, one every `spacing`, and on no grid that a driver might favour.
std::vector<Rect> squares(int side, int spacing) {
  std::vector<Rect> rects;
  for (int y = 1; y + side <= whole_canvas.size.y; y += spacing) {
    for (int x = 1; x + side <= whole_canvas.size.x; x += spacing) rects.push_back({{x, y}, {side, side}});
  }
  return rects;
}

double median(std::vector<double>& samples) {
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

void cost_model(benchmark::State& state) {
  const auto surface = tw::detail::open_offscreen({.offscreen = true});
  surface->make_current();
  {
    const tw::detail::Gl gl(surface->loader(), false, {});
    PassTimer timer(gl);
    const std::vector<Rect> large = squares(250, 251);
    const std::vector<Rect> tiny = squares(1, 9);
    const std::array whole{whole_canvas};
    const auto per_pixel = [&](PassTimer::Operation operation, std::span<const Rect> rects) {
      return timer.time(operation, rects) / static_cast<double>(rects.front().area());
    };
    std::map<std::string, std::vector<double>> samples;
    for ([[maybe_unused]] const auto iteration : state) {
      const double pixel = per_pixel(&PassTimer::sprite, large);
      samples["pixel_ns"].push_back(pixel * 1e9);
      samples["quad"].push_back(timer.time(&PassTimer::sprite, tiny) / pixel);
      samples["copied_pixel"].push_back(per_pixel(&PassTimer::copy, large) / pixel);
      samples["filled_pixel"].push_back(per_pixel(&PassTimer::fill, large) / pixel);
      samples["cleared_pixel"].push_back(per_pixel(&PassTimer::fill, whole) / pixel);
      samples["presented_pixel"].push_back(per_pixel(&PassTimer::present, whole) / pixel);
    }
    for (auto& [name, values] : samples) state.counters[name] = median(values);
  }
  surface->release_current();
}

BENCHMARK(cost_model)->Unit(benchmark::kMillisecond)->Iterations(60);

}  // namespace
}  // namespace draw_bench
