#pragma once

#include <cstdio>
#include <memory>

#include "stress/options.hpp"

namespace stress {

/// The match that `hunt` runs through, with no connection yet. Who comes and goes is printed to `news`.
std::unique_ptr<tw::net::Match> make_match(const Options& options, tw::Simulation& sim, std::FILE* news);

/// Hosts or joins, if the flags say so.
void connect(const Options& options, tw::net::Match& match, std::FILE* news);

}  // namespace stress
