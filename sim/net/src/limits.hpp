// Limits on the memory and time that one machine can make another spend. docs/network.md states them.
#pragma once

#include "wire/protocol.hpp"
#include "wire/token_bucket.hpp"

namespace tw::net::detail {

inline constexpr std::size_t kib = 1024;

inline constexpr double max_tick_rate = 1000;
inline constexpr int max_ticks_ahead = 120;  ///< The limit on prediction, and on input delay.
inline constexpr int max_spectators = 64;

/// The largest encoded command or held input.
inline constexpr std::size_t max_value_bytes = 16 * kib;

/// How many bytes an entry counts for against the limits below.
inline std::size_t cost_of(const Entry& entry) { return entry.value.size() + 16; }

/// The rate at which a player may send input. Its own machine and the host each queue the excess, up to a limit.
inline constexpr Rate input_rate{32 * kib, 64 * kib};
inline constexpr std::size_t max_unsent_input = 4096 * kib;
inline constexpr std::size_t max_waiting_input = 512 * kib;

/// The rate of all packets from a peer. Each packet counts as its size plus `packet_overhead`.
inline constexpr Rate packet_rate{512 * kib, 8192 * kib};
inline constexpr std::size_t packet_overhead = 32;

/// The rate of new connections, which also limits guesses at a password.
inline constexpr Rate connection_rate{10, 100};

/// How often a host packs a state, for all who are waiting for one.
inline constexpr Duration packing_period = std::chrono::milliseconds(250);

/// The most unacknowledged data that a host keeps for a peer, and the most input that a peer keeps for ticks it has yet
/// to run.
inline constexpr std::size_t max_backlog = 16'384 * kib;
inline constexpr std::size_t max_unrun_bytes = 65'536 * kib;

/// How many transport events are handled in one poll, so that a flood cannot keep ticks from running.
inline constexpr int max_events_per_poll = 1024;

}  // namespace tw::net::detail
