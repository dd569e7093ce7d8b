#include "chaos/storm.hpp"

#include <thread>

#include "scenes/scenes.hpp"

namespace tw::test {

using namespace std::chrono_literals;

/// Draws offscreen, at a size that any thread may change.
class StormySurface final : public detail::Surface {
 public:
  explicit StormySurface(const ViewerOptions& options) : size(options.size), real_(detail::open_offscreen(options)) {}

  detail::SurfaceShape shape() const override {
    const glm::ivec2 now = size;
    return {now, now, 1};
  }
  Loader loader() const override { return real_->loader(); }
  void make_current() override { real_->make_current(); }
  void release_current() noexcept override { real_->release_current(); }

  std::atomic<glm::ivec2> size;

 private:
  std::unique_ptr<Surface> real_;
};

namespace {

constexpr std::string_view planned_failure = "struck by the storm";

/// The rate of each recent tick, for the twin to follow.
struct Rates {
  std::array<std::uint8_t, 8192> by_tick{};

  std::uint8_t& of(std::int64_t tick) { return by_tick[tick % by_tick.size()]; }
};

}  // namespace

Storm::Storm(std::uint64_t seed)
    : random_(seed),
      sim_({.seed = seed, .history = true, .history_budget = 32 << 20, .history_span = Duration::max()}),
      twin_({.seed = seed, .threads = 1, .simd = Simd::baseline}) {
  build(sim_);
  build(twin_);
  const ViewerOptions options{
      .size = {160, 120}, .overlay = true, .on_gl_message = [this](std::string_view) { ++gl_messages_; }};
  auto surface = std::make_unique<StormySurface>(options);
  surface_ = surface.get();
  display_ = std::make_unique<detail::Display>(options, std::move(surface));
  display_->callbacks().frame.emplace_back([this](Stage&) { strike_if(Victim::frame); });
}

void Storm::build(Simulation& sim) {
  scenes::flock.build(sim, {100});
  sim.add_resource(Rates{});
  sim.add_system("note", [this](const Tick& tick, Res<Rates> rates) {
    rates->of(tick.number) = static_cast<std::uint8_t>(std::lround(1 / tick.dt));
    strike_if(Victim::system);
  });
}

void Storm::strike_if(Victim victim) {
  if (victim_.compare_exchange_strong(victim, Victim::none)) throw Error(std::string(planned_failure));
}

void Storm::run_episode(int deeds) {
  Loop loop(sim_, *display_, {.style = static_cast<LoopStyle>(random_.below(3))});
  try {
    const std::jthread meddler([&](const std::stop_token& over) {
      for (int deed = 0; deed < deeds && !over.stop_requested(); ++deed) {
        do_something(loop);
        std::this_thread::sleep_for(1ms * random_.below(40));
      }
      loop.stop();
    });
    loop.run();
  } catch (const Error& error) {
    if (!std::string_view(error.what()).ends_with(planned_failure)) throw;
  }
  victim_ = Victim::none;
  sim_.seek(tick());  // Mends a tick that failed.
  check_against_twin();

  // History starts afresh from a load, so no later seek can undo what the twin has done.
  sim_.save(folder_ / "save");
  sim_.load(folder_ / "save");
}

void Storm::do_something(Loop& loop) {
  const auto between = [this](std::int64_t low, std::int64_t high) {
    return static_cast<int>(low + random_.below(static_cast<std::uint32_t>(std::max(high, low) - low + 1)));
  };
  const auto stall = [&] { return Load{0ms, random_.chance(0.3F) ? 1ms * between(0, 300) : 0ms}; };
  const TickRange reach = loop.status().reach;
  const std::array<std::function<void()>, 14> deeds{
      [&] { loop.set_paused(random_.chance(0.3F)); },
      [&] { loop.set_time_scale(random_.between(-4, 8)); },
      [&] { loop.seek(between(reach.oldest - 5, reach.newest + 5)); },
      [&] { loop.step(between(-9, 9)); },
      [&] { loop.set_threads(between(1, 8)); },
      [&] { loop.set_tick_rate(between(5, 240)); },
      [&] { loop.set_style(static_cast<LoopStyle>(random_.below(3))); },
      [&] { loop.set_blend(static_cast<Blend>(random_.below(3))); },
      [&] { loop.set_tick_load(stall()); },
      [&] { loop.set_frame_load(stall()); },
      [&] { surface_->size = random_.chance(0.2F) ? glm::ivec2(0) : glm::ivec2{between(1, 400), between(1, 300)}; },
      [&] { sim_.post(scenes::Population{random_.below(random_.chance(0.3F) ? 3000 : 200)}); },
      [&] { sim_.post(ButtonEvent{Key::w, random_.chance(0.5F)}); },
      [&] { victim_ = random_.chance(0.7F) ? Victim::none : static_cast<Victim>(between(1, 2)); }};
  deeds[random_.below(deeds.size())]();
}

void Storm::check_against_twin() {
  for (std::int64_t next = twin_.moment().tick + 1; next <= tick(); ++next) {
    twin_.set_tick_rate(sim_.resource<Rates>().of(next));
    twin_.tick(sim_.input_of(next));
  }
  if (twin_.state_hash() != sim_.state_hash()) throw Error("the hash is wrong at tick " + std::to_string(tick()));
  if (gl_messages_ > 0) throw Error("OpenGL's debug output was not silent");
}

int Storm::count_gl_objects() {
  surface_->make_current();
  int count = 0;
  for (const char* name : {"glIsBuffer", "glIsTexture", "glIsFramebuffer", "glIsRenderbuffer", "glIsVertexArray",
                           "glIsQuery", "glIsProgram"}) {
    const auto exists = reinterpret_cast<PFNGLISBUFFERPROC>(surface_->loader()(name));
    for (GLuint object = 1; object < 100'000; ++object) count += exists(object);
  }
  surface_->release_current();
  return count;
}

}  // namespace tw::test
