#pragma once

#include <optional>

#include "bench/measure.hpp"

namespace bench {

/// One scene of one size on several thread counts.
struct Scaling {
  struct Row {
    int threads;
    Measure ms;
    double updates_per_second;
    double speed_up;    ///< Relative to the first row.
    double efficiency;  ///< The speed-up, over what the added threads would give at best.
    std::uint64_t state_hash;
  };

  std::string_view scene;
  std::uint32_t objects;
  tw::Simd simd;
  std::vector<Row> rows;
  std::optional<Measure> plain_loop;
  std::optional<double> serial_share;  ///< Profiled on the most threads. Empty if that is one thread.
};

std::string to_json(const std::vector<Scaling>& results);
std::string to_csv(const std::vector<Scaling>& results);
std::string to_svg(const std::vector<Scaling>& results);

}  // namespace bench
