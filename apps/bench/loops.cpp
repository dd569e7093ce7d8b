#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "common/blind_presenter.hpp"
#include "common/machine.hpp"
#include "common/stop_signal.hpp"

namespace bench {

void compare_loops(const Options& options) {
  using namespace std::chrono_literals;
  using tw::LoopStyle;
  struct Trial {
    std::string_view name;
    tw::Load tick_load;
    tw::Load frame_load;
  };
  constexpr std::array trials{Trial{"frames of 100 ms", {}, {100ms, 100ms}}, Trial{"ticks of 50 ms", {50ms, 50ms}, {}}};
  constexpr std::array styles{std::pair(LoopStyle::threaded, "threaded"), std::pair(LoopStyle::single, "single"),
                              std::pair(LoopStyle::locked, "locked")};
  const scenes::Scene& scene = options.scene ? *options.scene : scenes::orbits;
  const std::uint32_t objects = options.objects_or(scene.default_objects);
  app::require_memory(objects, scene.bytes_per_object);

  fmt::print("{}, {} cores\n{}, {} objects, aiming at 60 ticks and 60 frames a second, with nothing drawn\n",
             app::processor_name(), tw::available_threads(), scene.name, objects);
  for (const Trial& trial : trials) {
    fmt::print("\n{:<18} {:>9} {:>9} {:>11}\n", trial.name, "ticks/s", "frames/s", "dropped ms");
    for (const auto& [style, name] : styles) {
      if (options.stop.stop_requested()) return;
      show_progress(fmt::format("running {} under {}", name, trial.name));
      const auto sim = make_scene(scene, objects, options.threads_or_all());
      app::BlindPresenter presenter;
      tw::Loop loop(*sim, presenter,
                    {.style = style,
                     .duration = options.budget / styles.size(),
                     .tick_load = trial.tick_load,
                     .frame_load = trial.frame_load});
      const tw::RunReport run = app::run_until_signal(loop);
      show_progress("");
      const double seconds = tw::to_seconds(run.elapsed);
      fmt::print("{:<18} {:>9.1f} {:>9.1f} {:>11.0f}\n", name, static_cast<double>(run.ticks) / seconds,
                 static_cast<double>(run.frames) / seconds, tw::to_seconds(run.dropped) * 1000);
    }
  }
}

}  // namespace bench
