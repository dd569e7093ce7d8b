#pragma once

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <optional>

#include <tickwork/runtime/detail/text.hpp>

#include "common/program.hpp"

namespace app {

/// `text` as a decimal number, if that is all that it holds and it is from `min` to `max`. CLI11's own reading would
/// let NaN through a range, wrap a negative count round, and take 010 for 8.
template <class Number>
std::optional<Number> number_in(std::string_view text, Number min, Number max) {
  const std::optional<Number> value = tw::detail::parse_number<Number>(text);
  return value && *value >= min && *value <= max ? value : std::nullopt;
}

template <class Number>
Number require_number(std::string_view flag, std::string_view text, Number min, Number max) {
  if (const std::optional<Number> value = number_in(text, min, max)) return *value;
  throw UsageError(fmt::format("{}: '{}' is not a {}number from {} to {}", flag, text,
                               std::is_integral_v<Number> ? "whole " : "", min, max));
}

template <class Number>
CLI::Option* add_number(CLI::App& parser, const std::string& flag, auto& value, Number min, Number max,
                        const std::string& help) {
  const auto read = [=, &value](const std::string& text) { value = require_number(flag, text, min, max); };
  return parser.add_option_function<std::string>(flag, read, help)->type_name(std::is_integral_v<Number> ? "N" : "X");
}

/// A flag that takes the name of one of `choices`.
template <class Value>
CLI::Option* add_choice(CLI::App& parser, const std::string& flag, auto& value,
                        const std::vector<std::pair<std::string, Value>>& choices, const std::string& help) {
  std::string names;
  for (const auto& choice : choices) names += (names.empty() ? "" : "|") + choice.first;
  const auto read = [=, &value](const std::string& text) {
    const auto chosen = std::ranges::find(choices, text, &std::pair<std::string, Value>::first);
    if (chosen == choices.end()) throw UsageError(fmt::format("{}: '{}' is not one of {}", flag, text, names));
    value = chosen->second;
  };
  return parser.add_option_function<std::string>(flag, read, help)->type_name(names);
}

inline void add_file(CLI::App& parser, const std::string& flag, std::string& file, const std::string& help) {
  parser.add_option(flag, file, help)->type_name("FILE")->each([flag](const std::string& name) {
    if (name.empty()) throw UsageError(flag + ": the file's name is empty");
  });
}

/// A flag that takes the `name` of one of `among`.
template <class Named>
void add_named(CLI::App& parser, const std::string& flag, const Named*& chosen, const std::vector<const Named*>& among,
               const std::string& help) {
  std::vector<std::pair<std::string, const Named*>> choices;
  choices.reserve(among.size());
  for (const Named* choice : among) choices.emplace_back(choice->name, choice);
  add_choice(parser, flag, chosen, choices, help);
}

/// Returns false if the help was asked for, and has been printed.
inline bool parse(CLI::App& parser, int argc, const char* const* argv) {
  try {
    parser.parse(argc, argv);
    return true;
  } catch (const CLI::Success& request) {
    parser.exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError(std::string(error.what()) + ": see --help");
  }
}

}  // namespace app
