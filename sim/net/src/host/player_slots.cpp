#include "host/player_slots.hpp"

#include <algorithm>

namespace tw::net::detail {

std::optional<int> PlayerSlots::claim(const Digest& identity, std::optional<int> wanted) {
  const auto slot = std::ranges::min_element(slots_, {}, [&](const Slot& each) {
    return std::tuple(each.taken, each.identity != identity, each.released_at, &each - slots_.data() != wanted);
  });
  if (slot->taken) return std::nullopt;
  slot->taken = true;
  slot->returning = slot->identity == identity;
  slot->identity = identity;
  return static_cast<int>(slot - slots_.begin());
}

void PlayerSlots::release(int player) {
  Slot& slot = slots_[player];
  // The slot is remembered only for a holder who has played.
  if (slot.playing || slot.returning) {
    slot.released_at = ++release_count_;
  } else {
    slot.identity.reset();
  }
  slot.leaving = slot.leaving || slot.playing;
  slot.taken = slot.ready = slot.playing = false;
}

bool PlayerSlots::add_input(TimedEntry input) {
  Slot& slot = slots_[input.entry.player];
  if (slot.waiting_cost + cost_of(input.entry) > max_waiting_input) {
    slot.waiting.clear();
    slot.waiting_cost = 0;
    return false;
  }
  slot.waiting_cost += cost_of(input.entry);
  slot.waiting.push_back(std::move(input));
  return true;
}

int PlayerSlots::ready_count() const { return static_cast<int>(std::ranges::count(slots_, true, &Slot::ready)); }

Entries PlayerSlots::confirm(std::int64_t tick, Duration now, const Players& before) {
  Entries entries;
  for (int player = 0; player < std::ssize(slots_); ++player) {
    Slot& slot = slots_[player];
    if (slot.leaving && !slot.waiting.empty()) {
      take_input(slot, INT64_MAX, now, entries);
    } else if (std::exchange(slot.leaving, false) || !slot.ready) {
      if (before.contains(player)) entries.push_back({Kind::left, player});
    } else {
      if (!before.contains(player)) entries.push_back({slot.returning ? Kind::returned : Kind::joined, player});
      slot.playing = true;
      take_input(slot, tick, now, entries);
    }
  }
  for (auto player = static_cast<int>(slots_.size()); player < max_players; ++player) {
    if (before.contains(player)) entries.push_back({Kind::left, player});
  }
  return entries;
}

void PlayerSlots::take_input(Slot& slot, std::int64_t up_to, Duration now, Entries& entries) {
  while (!slot.waiting.empty() && slot.waiting.front().tick <= up_to &&
         slot.budget.spend(cost_of(slot.waiting.front().entry), now)) {
    slot.waiting_cost -= cost_of(entries.emplace_back(std::move(slot.waiting.front().entry)));
    slot.waiting.pop_front();
  }
}

}  // namespace tw::net::detail
