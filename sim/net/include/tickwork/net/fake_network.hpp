// For testing a game on a bad network, with no sockets and in simulated time:
//
//   tw::net::FakeNetwork network;
//   host.host({.players = 2}, network.listen());
//   guest.join({}, tw::net::impair(network.connect(), {.delay = 50ms, .loss = 0.05}));
//   for (tw::Duration now{}; now < 10s; now += 4ms) host.update(now), guest.update(now);
#pragma once

#include <functional>

#include <tickwork/net/transport.hpp>

namespace tw::net {

/// The conditions of a simulated network. They apply in each direction.
struct Conditions {
  Duration delay{};
  Duration jitter{};  ///< Up to this much more delay, at random, so that packets overtake each other.
  /// The share of packets that are lost, from 0 to 1. A reliable packet is sent again, and so comes late.
  double loss = 0;
  double duplication = 0;    ///< The share of unreliable packets that arrive twice, from 0 to 1.
  bool partitioned = false;  ///< Nothing gets through. Reliable packets, and packets already in flight, wait.
};

/// Wraps `transport` so that what it sends and receives is subject to `conditions`, timed by the match's clock. The
/// seed decides which packets are affected.
std::unique_ptr<Transport> impair(std::unique_ptr<Transport> transport, Conditions conditions, std::uint64_t seed = 1);

/// The same, for conditions that change with time.
std::unique_ptr<Transport> impair(std::unique_ptr<Transport> transport,
                                  std::function<Conditions(Duration now)> conditions, std::uint64_t seed = 1);

/// A perfect network in memory, with one host. Its transports may be on different threads, and may outlive it.
class FakeNetwork {
 public:
  FakeNetwork();

  /// Returns the host's transport. Throws if another one is already listening.
  std::unique_ptr<Transport> listen();

  /// Returns a peer's transport. Its connection opens once a host is listening.
  std::unique_ptr<Transport> connect();

 private:
  struct Hub;
  class End;
  std::shared_ptr<Hub> hub_;
};

}  // namespace tw::net
