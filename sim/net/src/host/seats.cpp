#include "host/seats.hpp"

#include <algorithm>

namespace tw::net::detail {

std::optional<int> Seats::take(const Digest& identity, std::optional<int> wanted) {
  const auto seat = std::ranges::min_element(seats_, {}, [&](const Seat& each) {
    return std::tuple(each.taken, each.identity != identity, each.vacated, &each - seats_.data() != wanted);
  });
  if (seat->taken) return std::nullopt;
  seat->taken = true;
  seat->returning = seat->identity == identity;
  seat->identity = identity;
  return static_cast<int>(seat - seats_.begin());
}

void Seats::vacate(int player) {
  Seat& seat = seats_[player];
  // The slot is remembered only for a holder who has played.
  if (seat.playing || seat.returning) {
    seat.vacated = ++vacancies_;
  } else {
    seat.identity.reset();
  }
  seat.leaving = seat.leaving || seat.playing;
  seat.taken = seat.ready = seat.playing = false;
}

bool Seats::add_input(TimedEntry input) {
  Seat& seat = seats_[input.entry.player];
  if (seat.waiting_cost + cost_of(input.entry) > max_waiting_input) {
    seat.waiting.clear();
    seat.waiting_cost = 0;
    return false;
  }
  seat.waiting_cost += cost_of(input.entry);
  seat.waiting.push_back(std::move(input));
  return true;
}

int Seats::ready_count() const { return static_cast<int>(std::ranges::count(seats_, true, &Seat::ready)); }

Entries Seats::confirm(std::int64_t tick, Duration now, const Players& before) {
  Entries entries;
  for (int player = 0; player < std::ssize(seats_); ++player) {
    Seat& seat = seats_[player];
    if (seat.leaving && !seat.waiting.empty()) {
      take_input(seat, INT64_MAX, now, entries);
    } else if (std::exchange(seat.leaving, false) || !seat.ready) {
      if (before.contains(player)) entries.push_back({Kind::left, player});
    } else {
      if (!before.contains(player)) entries.push_back({seat.returning ? Kind::returned : Kind::joined, player});
      seat.playing = true;
      take_input(seat, tick, now, entries);
    }
  }
  for (auto player = static_cast<int>(seats_.size()); player < max_players; ++player) {
    if (before.contains(player)) entries.push_back({Kind::left, player});
  }
  return entries;
}

void Seats::take_input(Seat& seat, std::int64_t up_to, Duration now, Entries& entries) {
  while (!seat.waiting.empty() && seat.waiting.front().tick <= up_to &&
         seat.budget.spend(cost_of(seat.waiting.front().entry), now)) {
    seat.waiting_cost -= cost_of(entries.emplace_back(std::move(seat.waiting.front().entry)));
    seat.waiting.pop_front();
  }
}

}  // namespace tw::net::detail
