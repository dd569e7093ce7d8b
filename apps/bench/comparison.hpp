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

/// Contenders and their names. The names of our own start with "Tickwork".
using NamedContenders = std::vector<std::pair<std::string, Contender>>;

/// Measures the contenders in interleaved rounds, and prints each time with its spread and its ratio to the first.
Comparison compare(const std::string& title, const NamedContenders& entries, tw::Duration budget,
                   const std::stop_token& stop);

/// Draws a bar chart with a bar for each row. Each comparison has its own scale.
std::string to_svg(const std::vector<Comparison>& comparisons);

/// "1 thread", "2 threads".
std::string threads_text(int threads);

}  // namespace bench
