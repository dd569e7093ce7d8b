#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <iostream>
#include <sstream>

#include <tickwork/runtime/detail/text.hpp>

#include "common/program.hpp"
#include "inspect/commands.hpp"
#include "values/value_text.hpp"

namespace inspect {
namespace {

// The exit codes, which are those of diff(1).
constexpr int same = 0;
constexpr int different = 1;
constexpr int trouble = 2;

struct Options {
  std::string a;
  std::string b;
  std::string entity;
  bool json = false;
};

/// A bare index has the generation 0, which stands for any.
std::optional<tw::Entity> entity_in(const std::string& text) {
  if (text.empty()) return std::nullopt;
  if (const std::optional<std::uint32_t> index = tw::detail::parse_number<std::uint32_t>(text))
    return tw::Entity{*index, 0};
  if (const std::optional<tw::Entity> entity = tw::detail::parse_entity(text); entity && *entity) return entity;
  throw tw::Error(fmt::format("--entity: '{}' is neither an id such as 12:1 nor an index such as 12", text));
}

int run_dump(const Options& options) {
  const std::optional<tw::Entity> only = entity_in(options.entity);
  StoredFile file(tw::detail::FrameReader{tw::detail::to_path(options.a)});
  std::ostringstream held;  // Holds the output until the entity is known to exist.
  if (!(options.json ? dump_json : dump_text)(file, only, only ? held : std::cout)) {
    throw tw::Error(fmt::format("'{}' has no entity {}{}", options.a, options.entity,
                                file.info().is_recording ? " in any state that it holds: replay it and save" : ""));
  }
  std::cout << held.str();
  return same;
}

int run_diff(const Options& options) {
  const std::optional<tw::Entity> only = entity_in(options.entity);
  StoredFile a(tw::detail::FrameReader{tw::detail::to_path(options.a)});
  StoredFile b(tw::detail::FrameReader{tw::detail::to_path(options.b)});
  return diff(a, b, only, std::cout) == 0 ? same : different;
}

int run(int argc, const char* const* argv) {
  Options options;
  CLI::App parser("Shows what Tickwork's saves and recordings hold. It exits with 2 on any error.", "tickwork-inspect");
  CLI::App* const dump = parser.add_subcommand("dump", "Show what a save or a recording holds");
  dump->add_option("FILE", options.a)->required();
  dump->add_flag("--json", options.json, "Write JSON");
  CLI::App* const compare = parser.add_subcommand("diff", "List what differs, and exit with 1 if anything does");
  compare->add_option("A", options.a)->required();
  compare->add_option("B", options.b)->required();
  for (CLI::App* command : {dump, compare})
    command->add_option("--entity", options.entity, "Only this entity: an id such as 12:1, or an index")
        ->type_name("ID");
  parser.require_subcommand(1);
  try {
    parser.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return parser.exit(request);
  } catch (const CLI::ParseError& error) {
    throw tw::Error(std::string(error.what()) + ": see --help");
  }

  const int status = dump->parsed() ? run_dump(options) : run_diff(options);
  if (!std::cout.flush()) throw tw::Error("standard output cannot be written");
  return status;
}

}  // namespace
}  // namespace inspect

int main(int argc, char** argv) {
  try {
    std::ios::sync_with_stdio(false);
    return inspect::run(argc, argv);
  } catch (const std::exception& error) {
    app::tell_user(fmt::format("tickwork-inspect: {}\n", tw::detail::printable(error.what())));
    return inspect::trouble;
  }
}
