#pragma once

#include <cstdio>

#include "launcher/match_flags.hpp"

namespace app {

/// Prints a line at once, as a script may be waiting for it.
void print_line(std::FILE* console, std::string_view line);

/// Hosts or joins, if the flags say so. `seed` chooses which packets `--net-loss` loses.
void connect(tw::net::Match& match, const MatchFlags& flags, std::uint64_t seed, std::FILE* console);

}  // namespace app
