#include <fmt/format.h>
#include <cmath>

#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/time.hpp>

namespace tw {

Duration tick_length(double rate) {
  if (std::isnan(rate) || rate < min_rate || rate > max_rate) {
    throw Error(fmt::format("a rate of {} Hz is out of range: use {} to {}", rate, min_rate, max_rate));
  }
  return Duration(static_cast<Duration::rep>(std::ceil(1e9 / rate)));
}

}  // namespace tw
