#include "local_player.hpp"

#include <fmt/format.h>

namespace tw::net::detail {

bool LocalPlayer::read(const MessageList& posted) {
  has_news_ = false;
  controls_.advance(posted);
  for (std::size_t i = 0; i < posted.size(); ++i) take_in(posted[i]);
  for (std::size_t channel = 0; channel < game_.channels.size(); ++channel) {
    const Channel& each = game_.channels[channel];
    if (each.sample) hold(channel, each.sample(controls_));
    if (each.held_in && !held_.contains(channel)) hold(channel, each.held_in(game_.sim, max_players));  // `T{}`.
  }
  return has_news_;
}

void LocalPlayer::take_in(Message message) {
  for (std::size_t channel = 0; channel < game_.channels.size(); ++channel) {
    std::optional<Bytes> value = game_.channels[channel].encode(message);
    if (!value) continue;
    if (game_.channels[channel].held_in) {
      hold(channel, std::move(*value));
    } else {
      commands_.push_back({kind_of_channel(channel), 0, std::move(*value)});
      has_news_ = true;
    }
    return;
  }
  if (Game::is_local_input(message)) return;
  throw Error(fmt::format("{0} was posted to a match, but players cannot send it: call add_command<{0}>()",
                          message.type()->name()));
}

void LocalPlayer::hold(std::size_t channel, Bytes value) {
  const auto [held, is_new] = held_.try_emplace(channel);
  has_news_ = has_news_ || is_new || held->second != value;
  held->second = std::move(value);
}

Entries LocalPlayer::take(int player) {
  Entries entries;
  for (const auto& [channel, value] : held_) {
    const auto [taken, is_new] = taken_.try_emplace(channel);
    if (is_new || taken->second != value) entries.push_back({kind_of_channel(channel), player, taken->second = value});
  }
  for (Entry& command : std::exchange(commands_, {}))
    entries.push_back({command.kind, player, std::move(command.value)});
  for (const Entry& entry : entries) {
    try {
      game_.check(entry);
    } catch (const Violation& mistake) {
      throw Error(mistake.what());  // The app's own, and no fault of the other end's.
    }
  }
  return entries;
}

Entries LocalPlayer::take_within_rate(int player, Duration now) {
  Entries entries = take(player);
  for (const Entry& entry : entries) {
    if (budget_.spend(cost_of(entry), now)) continue;
    throw Error(
        fmt::format("this player sends more than {} KiB a second, or {} KiB at once: use fewer or smaller commands",
                    input_rate.per_second / kib, input_rate.burst / kib));
  }
  return entries;
}

void LocalPlayer::compare_with_world(int player) {
  for (const auto& [channel, value] : held_) taken_[channel] = game_.channels[channel].held_in(game_.sim, player);
}

}  // namespace tw::net::detail
