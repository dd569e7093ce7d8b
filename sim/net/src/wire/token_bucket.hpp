#pragma once

#include <algorithm>
#include <optional>

#include <tickwork/runtime/time.hpp>

namespace tw::net::detail {

struct Rate {
  double per_second;
  double burst;
};

/// A rate limiter. It starts full.
class TokenBucket {
 public:
  explicit TokenBucket(Rate rate) : rate_(rate), tokens_(rate.burst) {}

  /// Returns false, and spends nothing, if there are too few tokens.
  bool spend(std::size_t cost, Duration now) {
    tokens_ = std::min(rate_.burst,
                       tokens_ + rate_.per_second * to_seconds(std::max(now - filled_.value_or(now), Duration{})));
    filled_ = now;
    if (static_cast<double>(cost) > tokens_) return false;
    tokens_ -= static_cast<double>(cost);
    return true;
  }

 private:
  Rate rate_;
  double tokens_;
  std::optional<Duration> filled_;
};

}  // namespace tw::net::detail
