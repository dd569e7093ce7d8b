#include "launcher/flags.hpp"

#include "common/arguments.hpp"

namespace app {
namespace {

constexpr int max_size = 16'384;
constexpr double max_load_ms = 60'000;
constexpr double max_seconds = 1e9;

tw::Duration from_seconds(double seconds) {
  return std::chrono::round<tw::Duration>(std::chrono::duration<double>(seconds));
}

/// The two numbers in "1024x768" or "2:5".
template <class Number>
std::optional<std::pair<Number, Number>> number_pair(std::string_view text, char between, Number min, Number max) {
  const std::size_t split = text.find(between);
  if (split == std::string_view::npos) return std::nullopt;
  const auto first = number_in(text.substr(0, split), min, max);
  const auto second = number_in(text.substr(split + 1), min, max);
  if (!first || !second) return std::nullopt;
  return std::pair(*first, *second);
}

void add_load(CLI::App& parser, const std::string& flag, tw::Load& load, const std::string& help) {
  const auto read = [flag, &load](const std::string& text) {
    const auto range = number_pair(text, ':', 0.0, max_load_ms);
    if (!range || range->first > range->second) {
      throw UsageError(
          fmt::format("{}: '{}' is not MIN:MAX, in milliseconds from 0 to {}, such as 2:5", flag, text, max_load_ms));
    }
    load = {from_seconds(range->first / 1000), from_seconds(range->second / 1000)};
  };
  parser.add_option_function<std::string>(flag, read, help)->type_name("MIN:MAX");
}

void add_simulation_flags(CLI::App& parser, tw::SimulationOptions& simulation) {
  add_number<std::uint64_t>(parser, "--seed", simulation.seed, 0, UINT64_MAX, "Seeds all random numbers (1)");
  add_number(parser, "--threads", simulation.threads, 1, tw::max_threads, "Threads that run ticks (all the cores)");
  std::vector<std::pair<std::string, tw::Simd>> sets;
  for (const tw::Simd set : {tw::Simd::automatic, tw::Simd::baseline, tw::Simd::avx2, tw::Simd::avx512}) {
    sets.emplace_back(tw::to_string(set), set);
  }
  add_choice(parser, "--simd", simulation.simd, sets, "Instruction set (auto)");
}

void add_loop_flags(CLI::App& parser, tw::LoopOptions& loop) {
  using tw::Blend;
  using tw::LoopStyle;
  add_choice<LoopStyle>(
      parser, "--loop", loop.style,
      {{"threaded", LoopStyle::threaded}, {"single", LoopStyle::single}, {"locked", LoopStyle::locked}},
      "Three threads; one; one, with a tick a frame (threaded)");
  add_choice<Blend>(parser, "--blend", loop.blend,
                    {{"steady", Blend::steady}, {"newest", Blend::newest}, {"off", Blend::off}},
                    "Even motion; the least delay; whole ticks (steady)");
  parser.add_flag("--unpaced", loop.unpaced, "Run ticks back to back");
  add_number(parser, "--fps", loop.frame_rate, 0.0, tw::max_rate,
             "Frame cap, or 0 for none (the monitor's rate, else 60)");
  add_number<std::int64_t>(parser, "--ticks", loop.ticks, 0, INT64_MAX, "Stop after this many ticks");
  const auto read_seconds = [&loop](const std::string& text) {
    loop.duration = from_seconds(require_number("--seconds", text, 0.0, max_seconds));
  };
  parser.add_option_function<std::string>("--seconds", read_seconds, "Stop after this much wall time")->type_name("X");
  add_load(parser, "--tick-load", loop.tick_load, "Extra busy milliseconds in each tick");
  add_load(parser, "--frame-load", loop.frame_load, "Extra busy milliseconds in each frame");
}

void add_time_flags(CLI::App& parser, Flags& flags) {
  add_number(parser, "--time-scale", flags.loop.time_scale, -tw::max_time_scale, tw::max_time_scale,
             "Seconds of game time a second (1)");
  add_number<std::int64_t>(parser, "--seek", flags.seek, 0, INT64_MAX,
                           "When the run ends, go to this tick through history");
  add_number<std::size_t>(parser, "--history", flags.history_mib, 0, std::size_t{1} << 20,
                          "MiB for history, or 0 for none (256 in a window, for --seek and for prediction)");
  parser.add_flag("--check", flags.simulation.check_repeatability,
                  "Run each tick twice and on each instruction set, and name a system that is not repeatable");
}

void add_display_flags(CLI::App& parser, Flags& flags) {
  const std::vector<std::pair<std::string, bool>> on_off{{"on", true}, {"off", false}};
  add_choice<Display>(parser, "--display", flags.display,
                      {{"window", Display::window}, {"offscreen", Display::offscreen}, {"none", Display::none}},
                      "Where to draw (window)");
  const auto read_size = [&flags](const std::string& text) {
    const auto size = number_pair(text, 'x', 1, max_size);
    if (!size)
      throw UsageError(fmt::format("--size: '{}' is not WxH, each from 1 to {}, such as 1024x768", text, max_size));
    flags.viewer.size = {size->first, size->second};
  };
  parser
      .add_option_function<std::string>("--size", read_size,
                                        fmt::format("Of the picture ({}x{})", flags.viewer.size.x, flags.viewer.size.y))
      ->type_name("WxH");
  add_choice(parser, "--vsync", flags.viewer.vsync, on_off, "Wait for the monitor (on)");
  add_choice(parser, "--hud", flags.hud, on_off,
             fmt::format("Show the overlay ({})", flags.hud == false ? "off" : "on in a window"));
  add_choice<tw::Redraw>(parser, "--redraw", flags.viewer.redraw,
                         {{"full", tw::Redraw::full}, {"damage", tw::Redraw::damage}},
                         "Every layer of every frame; only what changed (damage)");
  add_choice(parser, "--shadows", flags.shadows, on_off,
             fmt::format("Let the sun cast shadows ({})", flags.shadows ? "on" : "off"));
  add_number(parser, "--frames-in-flight", flags.viewer.frames_in_flight, 1, 2,
             "1 waits for the GPU to finish each frame (2)");
  add_number(parser, "--msaa", flags.viewer.samples, 1, 32, "Samples a pixel (1)");
  add_number(parser, "--device", flags.viewer.device, 0, 255,
             "Offscreen, which of EGL's devices draws (the first GPU)");
}

void add_file_flags(CLI::App& parser, Flags& flags) {
  add_file(parser, "--load", flags.load, "Start from a saved state");
  add_file(parser, "--replay", flags.replay, "Play a recording, and check its hashes");
  add_file(parser, "--save", flags.save, "Write the state at the end");
  add_file(parser, "--record", flags.record, "Write the run, for --replay");
  add_file(parser, "--report", flags.report, "Write rates, timings and the state hash as JSON; - for standard output");
  add_file(parser, "--frame-log", flags.frame_log, "Write what each frame showed as CSV");
  add_file(parser, "--screenshot", flags.screenshot, "Write the last tick as PNG");
  add_file(parser, "--trace", flags.trace, "Write the latest zones, for Perfetto");
  parser.add_flag("--profile", flags.profile, "Print where the time went");
  add_file(parser, "--graph", flags.graph, "Write the task graph as DOT");
}

void check_time(const Flags& flags) {
  if (!flags.load.empty() && !flags.replay.empty()) throw UsageError("a replay has its own start: leave --load out");
  if (flags.seek && flags.history_mib == 0) throw UsageError("--seek needs history: leave --history 0 out");
  if (flags.seek && flags.loop.ticks && flags.seek > flags.loop.ticks && (flags.load + flags.replay).empty()) {
    throw UsageError(fmt::format("--seek: tick {} is past the end of the run: raise --ticks", *flags.seek));
  }
  const auto is_same_file = [](const std::string& a, const std::string& b) {
    std::error_code missing;
    return std::filesystem::equivalent(to_path(a), to_path(b), missing);
  };
  for (const std::string& output : flags.outputs()) {
    // Saving over what was loaded is how a run is carried on.
    if (is_same_file(output, flags.replay) || (output != flags.save && is_same_file(output, flags.load))) {
      throw UsageError(fmt::format("'{}' is both read and written: name another output", output));
    }
  }
}

}  // namespace

void add_flags(CLI::App& parser, Flags& flags) {
  add_simulation_flags(parser, flags.simulation);
  add_loop_flags(parser, flags.loop);
  add_time_flags(parser, flags);
  add_display_flags(parser, flags);
  add_file_flags(parser, flags);
  add_match_flags(parser, flags.match);
}

void check_flags(const Flags& flags) {
  if (!tw::is_supported(flags.simulation.simd)) {
    throw UsageError(fmt::format("--simd: this processor lacks {}: use auto", tw::to_string(flags.simulation.simd)));
  }
  if (const double fps = flags.loop.frame_rate.value_or(0); fps > 0 && fps < tw::min_rate) {
    throw UsageError(fmt::format("--fps: {} is too low: use at least {}, or 0 for no cap", fps, tw::min_rate));
  }
  if (flags.display == Display::none && !flags.screenshot.empty())
    throw UsageError("--screenshot needs something to draw on: use --display offscreen");
  if (flags.screenshot == "-" || flags.save == "-" || flags.record == "-")
    throw UsageError("--screenshot, --save and --record cannot go to standard output: name a file");
  check_time(flags);
  check_match_flags(flags);
}

}  // namespace app
