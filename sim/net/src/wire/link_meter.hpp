#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>

#include <tickwork/runtime/time.hpp>

namespace tw::net::detail {

/// The header that each datagram carries, for measuring round trips and loss.
struct Stamp {
  static constexpr std::uint8_t no_echo = 255;
  static constexpr int loss_scale = 127;

  std::uint8_t loss = 0;  ///< The incoming loss that the sender has seen, from 0 to `loss_scale`.
  std::uint16_t number = 0;
  std::uint16_t echo = 0;          ///< The newest number that its sender has received.
  std::uint8_t held_ms = no_echo;  ///< How long ago that was.
};

/// Measures a connection's round-trip time and loss. It reads no clock: the caller passes the time in.
class LinkMeter {
 public:
  /// Makes the stamp for a datagram that is being sent.
  Stamp stamp(Duration now);

  /// Records the stamp of a datagram that has arrived. Returns whether it is the newest so far.
  bool note(const Stamp& stamp, Duration now);

  Duration round_trip() const { return round_trip_.value_or(Duration{}); }

  /// A round-trip time that few samples exceed: the mean plus twice the mean deviation.
  Duration slow_round_trip() const {
    return round_trip_ ? *round_trip_ + 2 * deviation_ : std::chrono::milliseconds(250);
  }

  double incoming_loss() const;
  double loss() const { return (incoming_loss() + outgoing_loss_) / 2; }
  double outgoing_loss() const { return outgoing_loss_; }

 private:
  static constexpr std::size_t loss_window = 256;

  void add_round_trip(Duration sample);

  std::array<Duration, 1024> sent_at_{};  // The send times of the latest datagrams, by number.
  std::uint64_t sent_ = 0;

  std::uint16_t newest_ = UINT16_MAX;
  std::optional<Duration> newest_at_;
  std::bitset<loss_window> arrived_;  // The newest is bit 0.
  std::size_t expected_ = 0;          // How many of those bits count.

  std::optional<Duration> round_trip_;
  Duration deviation_{};
  double outgoing_loss_ = 0;
};

}  // namespace tw::net::detail
