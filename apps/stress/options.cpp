#include "stress/options.hpp"

#include "common/arguments.hpp"
#include "common/machine.hpp"
#include "scenes/hunt.hpp"

namespace stress {
namespace {

using app::UsageError;

void add_scene_flags(CLI::App& parser, Options& options, std::optional<std::uint32_t>& objects) {
  std::vector choices(scenes::all().begin(), scenes::all().end());
  choices.push_back(&scenes::hunt);
  app::add_named(parser, "--scene", options.scene, choices, "What to run (orbits, or hunt for a match)");
  app::add_number<std::uint32_t>(parser, "--objects", objects, 0, app::max_objects, "How many objects (10000)");
  app::add_number(parser, "--tick-rate", options.simulation.tick_rate, tw::min_rate, tw::max_rate,
                  "Ticks a second (60)");
  app::add_file(parser, "--model", options.model, "Draw a glTF model in place of each object");
  parser.add_option("--animation", options.animation, "Play this clip of --model")
      ->type_name("NAME")
      ->each([](const std::string& name) {
        if (name.empty()) throw UsageError("--animation: the clip's name is empty");
      });
}

void check_model_flags(const Options& options) {
  if (options.display == app::Display::none && !options.model.empty())
    throw UsageError("--model needs something to draw on: use --display offscreen");
  if (options.scene->flat() && !options.model.empty()) {
    throw UsageError(fmt::format("--model: {} is a 2D scene: use a 3D one, such as orbits", options.scene->name));
  }
  const bool has_model = !(options.model + options.load + options.replay).empty() || options.scene == &scenes::crowd;
  if (!options.animation.empty() && !has_model) throw UsageError("--animation plays a clip of a model: add --model");
}

}  // namespace

void check_scene_flags(const Options& options) {
  const bool hunts = options.scene == &scenes::hunt;
  if (!hunts && (options.match.connects() || options.match.bot))
    throw UsageError("--host, --join and --bot are for one scene: use --scene hunt");
  if (hunts && !options.model.empty())
    throw UsageError("--model: hunt has its own shapes: use another scene, such as flock");
}

std::optional<Options> parse_options(int argc, const char* const* argv) {
  CLI::App parser("Runs a scene of many objects, and measures it. Defaults are in brackets.", "tickwork-stress");
  parser.option_defaults()->take_last();
  Options options;
  std::optional<std::uint32_t> objects;
  add_scene_flags(parser, options, objects);
  app::add_flags(parser, options);
  if (!app::parse(parser, argc, argv)) return std::nullopt;

  if (parser.count("--scene") == 0 && options.match.connects()) options.scene = &scenes::hunt;
  options.objects = objects.value_or(options.scene->default_objects);
  app::check_flags(options);
  check_model_flags(options);
  check_scene_flags(options);
  app::require_memory(options.objects, options.scene->bytes_per_object);
  return options;
}

}  // namespace stress
