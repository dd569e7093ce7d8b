#include <fmt/format.h>

#include <tickwork/render.hpp>
#include <tickwork/runtime/detail/zone_reader.hpp>

#include "bench/benchmarks.hpp"
#include "bench/comparison.hpp"
#include "common/machine.hpp"
#include "scenes/orbit.hpp"

namespace bench {
namespace {

enum class Movers { all, tagged, scattered };

/// Spheres that all move, or of which one in a hundred does: the only ones to have an orbit, or the only ones whose
/// orbit has a speed. The camera looks away, so that a frame is little more than its upload.
class SparseWorld {
 public:
  SparseWorld(Movers movers, const Options& options) : sim_({.threads = options.threads_or_all()}) {
    tw::Random random;
    for (std::uint32_t i = 0; i < options.objects_or(1'000'000); ++i) {
      scenes::Orbit orbit = scenes::random_orbit(random);
      const bool moves = movers == Movers::all || i % 100 == 0;
      if (!moves) orbit.speed = 0;
      const tw::Entity entity = sim_.spawn(tw::Sphere{5}, scenes::place_on(orbit), random.color());
      if (moves || movers == Movers::scattered) sim_.add(entity, orbit);
    }
    sim_.add_system("orbit", [](const tw::Tick& tick, scenes::Orbit& orbit, tw::Position& position) {
      scenes::advance(tick.dt, orbit, position);
    });
  }

  tw::Duration time_ticks_and_uploads(int ticks) {
    tw::detail::ZoneReader zones;
    tw::Duration total{};
    const auto add_up = [&](const tw::Frame&) {
      zones.read([&](const tw::detail::ZoneRecord& zone) {
        const bool counts = zone.kind == tw::detail::ZoneKind::tick || std::string_view(zone.name) == "upload";
        if (counts) total += zone.end - zone.begin;
      });
    };
    tw::run(sim_, viewer_, {.style = tw::LoopStyle::locked, .unpaced = true, .ticks = ticks, .on_frame = add_up});
    return total;
  }

 private:
  tw::Simulation sim_;
  tw::Viewer viewer_{{.size = {64, 64}, .offscreen = true, .camera = tw::Camera{{0, 0, 9000}, {0, 0, 9900}}}};
};

}  // namespace

void compare_sparse(const Options& options) {
  if (!tw::detail::has_profiler) throw tw::Error("this benchmark reads zones: configure with -DTICKWORK_PROFILER=ON");
  app::require_memory(options.objects_or(1'000'000), 6 * scenes::orbits.bytes_per_object);
  const auto world = [&](Movers movers) -> Contender {
    return std::bind_front(&SparseWorld::time_ticks_and_uploads, std::make_shared<SparseWorld>(movers, options));
  };
  fmt::print("{}, {}\n", app::processor_name(), threads_text(options.threads_or_all()));
  compare(fmt::format("A tick and its upload, of {} objects", options.objects_or(1'000'000)),
          {{"all move", world(Movers::all)},
           {"1% have the component that moves", world(Movers::tagged)},
           {"1% move, scattered among the rest", world(Movers::scattered)}},
          options.budget, options.stop);
}

}  // namespace bench
