// For trying a game on a bad network, with no socket and in no time:
//
//   tw::net::FakeNetwork network;
//   host.host({.players = 2}, network.listen());
//   guest.join({}, tw::net::impair(network.connect(), {.delay = 50ms, .loss = 0.05}));
//   for (tw::Duration now{}; now < 10s; now += 4ms) host.update(now), guest.update(now);
#pragma once

#include <functional>

#include <tickwork/net/transport.hpp>

namespace tw::net {

/// What happens to packets, each way.
struct Conditions {
  Duration delay{};
  Duration jitter{};         ///< Up to this much more delay, at random, so that packets overtake each other.
  double loss = 0;           ///< From 0 to 1. A reliable packet is sent again, and so comes late.
  double duplication = 0;    ///< From 0 to 1.
  bool partitioned = false;  ///< Nothing gets through. Reliable packets, and those on their way, wait.
};

/// Puts what `transport` sends and receives under those conditions, by the match's clock. The seed decides which
/// packets suffer.
std::unique_ptr<Transport> impair(std::unique_ptr<Transport> transport, Conditions conditions, std::uint64_t seed = 1);

/// The same, for conditions that change with time.
std::unique_ptr<Transport> impair(std::unique_ptr<Transport> transport,
                                  std::function<Conditions(Duration now)> conditions, std::uint64_t seed = 1);

/// A perfect network in memory, with one host. Its ends may be on different threads, and may outlive it.
class FakeNetwork {
 public:
  FakeNetwork();

  /// Throws if another end is listening.
  std::unique_ptr<Transport> listen();

  /// The connection opens once an end is listening.
  std::unique_ptr<Transport> connect();

 private:
  struct Hub;
  class End;
  std::shared_ptr<Hub> hub_;
};

}  // namespace tw::net
