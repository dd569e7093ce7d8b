// What one machine can make another spend. docs/network.md states these.
#pragma once

#include "wire/protocol.hpp"
#include "wire/token_bucket.hpp"

namespace tw::net::detail {

inline constexpr std::size_t kib = 1024;

inline constexpr double max_tick_rate = 1000;
inline constexpr int max_ticks_ahead = 120;  ///< Of prediction, and of input delay.
inline constexpr int max_spectators = 64;

/// A command or a held input, as bytes.
inline constexpr std::size_t max_value_bytes = 16 * kib;

/// What a value counts as, against the limits below.
inline std::size_t cost_of(const Entry& entry) { return entry.value.size() + 16; }

/// What a player may send. Both its own machine and the host keep the rest waiting, up to a limit.
inline constexpr Rate input_rate{32 * kib, 64 * kib};
inline constexpr std::size_t max_unsent_input = 4096 * kib;
inline constexpr std::size_t max_waiting_input = 512 * kib;

/// All packets from a peer, of which each counts 32 bytes more than it has.
inline constexpr Rate packet_rate{512 * kib, 8192 * kib};
inline constexpr std::size_t packet_overhead = 32;

/// New connections, and so guesses at a password.
inline constexpr Rate connection_rate{10, 100};

/// How often a host packs a state, for all who are waiting for one.
inline constexpr Duration packing_period = std::chrono::milliseconds(250);

/// What a host keeps for a peer that does not take it, and a peer of ticks that it has yet to run.
inline constexpr std::size_t max_backlog = 16'384 * kib;
inline constexpr std::size_t max_unrun_bytes = 65'536 * kib;

/// Events that are taken from a transport at a time, so that a flood cannot keep ticks from running.
inline constexpr int max_events_a_turn = 1024;

}  // namespace tw::net::detail
