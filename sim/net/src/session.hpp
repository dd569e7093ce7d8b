#pragma once

#include <tickwork/net/match.hpp>

namespace tw::net::detail {

/// One connected period of a match, as its host or as a peer. For the ticking thread.
class Session {
 public:
  virtual ~Session() = default;

  /// Polls the network. Returns nothing once the match has ended.
  virtual std::optional<Pace> poll_pace(Duration now) = 0;

  /// Runs the next tick, if it is ready, with what the local player has done.
  virtual void tick() = 0;

  /// Fills in everything except the address.
  virtual void report(MatchStatus& status) const = 0;

  /// Tells the other ends that this one is leaving.
  virtual void close() = 0;
};

}  // namespace tw::net::detail
