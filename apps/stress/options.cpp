#include "stress/options.hpp"

#include "common/arguments.hpp"
#include "common/machine.hpp"
#include "scenes/hunt.hpp"

namespace stress {
namespace {

using app::add_choice;
using app::add_number;
using app::UsageError;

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
  const auto first = app::number_in(text.substr(0, split), min, max);
  const auto second = app::number_in(text.substr(split + 1), min, max);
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

void add_simulation_flags(CLI::App& parser, Options& options, std::optional<std::uint32_t>& objects) {
  tw::SimulationOptions& simulation = options.simulation;
  std::vector choices(scenes::all().begin(), scenes::all().end());
  choices.push_back(&scenes::hunt);
  app::add_scene(parser, options.scene, "What to run (orbits, or hunt for a match)", choices);
  add_number<std::uint32_t>(parser, "--objects", objects, 0, app::max_objects, "How many objects (10000)");
  add_number<std::uint64_t>(parser, "--seed", simulation.seed, 0, UINT64_MAX, "Seeds all random numbers (1)");
  add_number(parser, "--threads", simulation.threads, 1, tw::max_threads, "Threads that run ticks (all the cores)");
  std::vector<std::pair<std::string, tw::Simd>> sets;
  for (const tw::Simd set : {tw::Simd::automatic, tw::Simd::baseline, tw::Simd::avx2, tw::Simd::avx512}) {
    sets.emplace_back(tw::to_string(set), set);
  }
  add_choice(parser, "--simd", simulation.simd, sets, "Instruction set (auto)");
  add_number(parser, "--tick-rate", simulation.tick_rate, tw::min_rate, tw::max_rate, "Ticks a second (60)");
}

void add_loop_flags(CLI::App& parser, tw::LoopOptions& loop, std::optional<double>& seconds) {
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
  add_number(parser, "--seconds", seconds, 0.0, max_seconds, "Stop after this much wall time");
  add_load(parser, "--tick-load", loop.tick_load, "Extra busy milliseconds in each tick");
  add_load(parser, "--frame-load", loop.frame_load, "Extra busy milliseconds in each frame");
}

void add_time_flags(CLI::App& parser, Options& options) {
  add_number(parser, "--time-scale", options.loop.time_scale, -tw::max_time_scale, tw::max_time_scale,
             "Seconds of game time a second (1)");
  add_number<std::int64_t>(parser, "--seek", options.seek, 0, INT64_MAX,
                           "When the run ends, go to this tick through history");
  add_number<std::size_t>(parser, "--history", options.history_mib, 0, std::size_t{1} << 20,
                          "MiB for history, or 0 for none (256 in a window and for --seek or --join)");
  parser.add_flag("--check", options.simulation.check_repeatability,
                  "Run each tick twice and on each instruction set, and name a system that is not repeatable");
}

void add_display_flags(CLI::App& parser, Options& options) {
  const std::vector<std::pair<std::string, bool>> on_off{{"on", true}, {"off", false}};
  add_choice<Display>(parser, "--display", options.display,
                      {{"window", Display::window}, {"offscreen", Display::offscreen}, {"none", Display::none}},
                      "Where to draw (window)");
  const auto read_size = [&options](const std::string& text) {
    const auto size = number_pair(text, 'x', 1, max_size);
    if (!size)
      throw UsageError(fmt::format("--size: '{}' is not WxH, each from 1 to {}, such as 1024x768", text, max_size));
    options.size = {size->first, size->second};
  };
  parser.add_option_function<std::string>("--size", read_size, "Of the picture (1024x768)")->type_name("WxH");
  add_choice(parser, "--vsync", options.vsync, on_off, "Wait for the monitor (on)");
  add_choice(parser, "--hud", options.hud, on_off, "Show the overlay (on in a window)");
  add_choice<bool>(parser, "--redraw", options.redraw_all, {{"full", true}, {"damage", false}},
                   "Every layer of every frame; only what changed (damage)");
  add_choice(parser, "--shadows", options.shadows, on_off, "Let the sun cast shadows (off)");
  add_number(parser, "--frames-in-flight", options.frames_in_flight, 1, 2,
             "1 waits for the GPU to finish each frame (2)");
  add_number(parser, "--msaa", options.samples, 1, 32, "Samples a pixel (1)");
  add_number(parser, "--device", options.device, 0, 255, "Offscreen, which of EGL's devices draws (the first GPU)");
}

void add_file_flags(CLI::App& parser, Options& options) {
  const auto add_file = [&](const std::string& flag, std::string& file, const std::string& help) {
    parser.add_option(flag, file, help)->type_name("FILE")->each([flag](const std::string& name) {
      if (name.empty()) throw UsageError(flag + ": the file's name is empty");
    });
  };
  add_file("--model", options.model, "Draw a glTF model in place of each object");
  parser.add_option("--animation", options.animation, "Play this clip of --model")
      ->type_name("NAME")
      ->each([](const std::string& name) {
        if (name.empty()) throw UsageError("--animation: the clip's name is empty");
      });
  add_file("--load", options.load, "Start from a saved state");
  add_file("--replay", options.replay, "Play a recording, and check its hashes");
  add_file("--save", options.save, "Write the state at the end");
  add_file("--record", options.record, "Write the run, for --replay");
  add_file("--report", options.report, "Write rates, timings and the state hash as JSON; - for standard output");
  add_file("--frame-log", options.frame_log, "Write what each frame showed as CSV");
  add_file("--screenshot", options.screenshot, "Write the last tick as PNG");
  add_file("--trace", options.trace, "Write the latest zones, for Perfetto");
  parser.add_flag("--profile", options.profile, "Print where the time went");
  add_file("--graph", options.graph, "Write the task graph as DOT");
}

void check_time(const Options& options) {
  if (!options.load.empty() && !options.replay.empty())
    throw UsageError("a replay has its own start: leave --load out");
  if (options.seek && options.history_mib == 0) throw UsageError("--seek needs history: leave --history 0 out");
  if (options.seek && options.loop.ticks && options.seek > options.loop.ticks &&
      (options.load + options.replay).empty()) {
    throw UsageError(fmt::format("--seek: tick {} is past the end of the run: raise --ticks", *options.seek));
  }
  const auto is_same_file = [](const std::string& a, const std::string& b) {
    std::error_code missing;
    return std::filesystem::equivalent(app::to_path(a), app::to_path(b), missing);
  };
  for (const std::string* output : {&options.save, &options.record, &options.report, &options.frame_log,
                                    &options.screenshot, &options.graph, &options.trace}) {
    // Saving over what was loaded is how a run is carried on.
    if (is_same_file(*output, options.replay) || (output != &options.save && is_same_file(*output, options.load))) {
      throw UsageError(fmt::format("'{}' is both read and written: name another output", *output));
    }
  }
}

void check(const Options& options) {
  if (!tw::is_supported(options.simulation.simd)) {
    throw UsageError(fmt::format("--simd: this processor lacks {}: use auto", tw::to_string(options.simulation.simd)));
  }
  if (const double fps = options.loop.frame_rate.value_or(0); fps > 0 && fps < tw::min_rate) {
    throw UsageError(fmt::format("--fps: {} is too low: use at least {}, or 0 for no cap", fps, tw::min_rate));
  }
  if (options.display == Display::none && !(options.screenshot.empty() && options.model.empty())) {
    throw UsageError("--screenshot and --model need something to draw on: use --display offscreen");
  }
  if (options.scene->flat() && !options.model.empty()) {
    throw UsageError(fmt::format("--model: {} is a 2D scene: use a 3D one, such as orbits", options.scene->name));
  }
  const bool has_model = !(options.model + options.load + options.replay).empty() || options.scene == &scenes::crowd;
  if (!options.animation.empty() && !has_model) throw UsageError("--animation plays a clip of a model: add --model");
  if (options.screenshot == "-" || options.save == "-" || options.record == "-") {
    throw UsageError("--screenshot, --save and --record cannot go to standard output: name a file");
  }
  check_time(options);
  check_match_flags(options);
  app::require_memory(options.objects, options.scene->bytes_per_object);
}

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
  CLI::App parser("Runs a scene of many objects, and measures it. Defaults are in brackets.", "tickwork-stress");
  parser.option_defaults()->take_last();
  Options options;
  std::optional<std::uint32_t> objects;
  std::optional<double> seconds;
  add_simulation_flags(parser, options, objects);
  add_loop_flags(parser, options.loop, seconds);
  add_time_flags(parser, options);
  add_display_flags(parser, options);
  add_file_flags(parser, options);
  add_match_flags(parser, options.match);
  if (!app::parse(parser, argc, argv)) return std::nullopt;

  if (parser.count("--scene") == 0 && options.match.connects()) options.scene = &scenes::hunt;
  options.objects = objects.value_or(options.scene->default_objects);
  if (seconds) options.loop.duration = from_seconds(*seconds);
  check(options);
  return options;
}

}  // namespace stress
