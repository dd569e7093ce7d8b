#pragma once

#include "bench/measure.hpp"

namespace bench {

/// Several ways to do the same work, and how long each took.
struct Comparison {
  struct Row {
    std::string name;
    Measure ms;
    bool ours = false;
  };

  std::string title;
  std::vector<Row> rows;
};

/// Contenders under their names. The names of ours start with "Tickwork".
using NamedContenders = std::vector<std::pair<std::string, Contender>>;

/// Measures a field in interleaved rounds, and prints each time with its spread and its ratio to the first.
Comparison compare(const std::string& title, const NamedContenders& entries, tw::Duration budget,
                   const std::stop_token& stop);

/// A bar for each row, with each comparison on a scale of its own.
std::string to_svg(const std::vector<Comparison>& comparisons);

/// "1 thread", "2 threads".
std::string threads_text(int threads);

}  // namespace bench
