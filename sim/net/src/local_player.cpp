#include "local_player.hpp"

#include <fmt/format.h>

namespace tw::net::detail {

bool LocalPlayer::read(const MessageList& posted) {
  changed_ = false;
  update_controls(posted);
  for (std::size_t i = 0; i < posted.size(); ++i) {
    if (route_to_channel(posted[i]) || Game::is_local_input(posted[i])) continue;
    throw Error(fmt::format("{0} was posted to a match, but players cannot send it: call add_command<{0}>()",
                            posted[i].type()->name()));
  }
  for (std::size_t channel = 0; channel < game_.channels.size(); ++channel) {
    const Channel& each = game_.channels[channel];
    if (each.sample) hold(channel, each.sample(controls_));
    if (each.held_in && !held_.contains(channel)) hold(channel, each.held_in(game_.sim, max_players));  // `T{}`.
  }
  return changed_;
}

void LocalPlayer::ask_bots(int player) {
  const std::int64_t tick = game_.present();
  MessageList commands;
  for (const Channel& channel : game_.channels) {
    if (channel.decide) channel.decide(player, commands);
  }
  if (game_.present() != tick) throw Error("a bot moved the simulation to another tick: it may only read it");
  for (std::size_t i = 0; i < commands.size(); ++i) route_to_channel(commands[i]);
}

void LocalPlayer::read_without_commands(const MessageList& posted) {
  update_controls(posted);
  for (std::size_t i = 0; i < posted.size(); ++i) route_to_channel(posted[i]);
  drop_commands();
}

void LocalPlayer::update_controls(const MessageList& posted) {
  controls_.advance(posted);
  for (const Channel& channel : game_.channels) {
    if (channel.listen) channel.listen(posted);
  }
}

/// Returns whether the message belongs to a channel.
bool LocalPlayer::route_to_channel(Message message) {
  for (std::size_t channel = 0; channel < game_.channels.size(); ++channel) {
    std::optional<Bytes> value = game_.channels[channel].encode(message);
    if (!value) continue;
    if (game_.channels[channel].held_in) {
      hold(channel, std::move(*value));
    } else {
      commands_cost_ += cost_of(commands_.emplace_back(Entry{kind_of_channel(channel), 0, std::move(*value)}));
      changed_ = true;
    }
    return true;
  }
  return false;
}

void LocalPlayer::hold(std::size_t channel, Bytes value) {
  const auto [held, is_new] = held_.try_emplace(channel);
  changed_ = changed_ || is_new || held->second != value;
  held->second = std::move(value);
}

Entries LocalPlayer::take_while(int player, const std::function<bool(const Entry&)>& may_take) {
  Entries entries;
  const auto take_one = [&](Entry entry) {
    try {
      game_.check(entry);
    } catch (const Violation& mistake) {
      throw Error(mistake.what());  // This is the app's own mistake, and not a violation by the other end.
    }
    if (!may_take(entry)) return false;
    entries.push_back(std::move(entry));
    return true;
  };
  for (const auto& [channel, value] : held_) {
    const auto taken = taken_.find(channel);
    if ((taken == taken_.end() || taken->second != value) && take_one({kind_of_channel(channel), player, value}))
      taken_[channel] = value;
  }
  for (; !commands_.empty() && take_one({commands_.front().kind, player, commands_.front().value});
       commands_.pop_front())
    commands_cost_ -= cost_of(commands_.front());
  return entries;
}

Entries LocalPlayer::take_within_rate(int player, Duration now) {
  ask_bots(player);
  if (commands_cost_ > max_unsent_input) {
    throw Error(fmt::format(
        "{} MiB of commands wait to be sent, as a player may send {} KiB a second: use fewer or smaller ones",
        max_unsent_input >> 20, input_rate.per_second / kib));
  }
  return take_while(player, [&](const Entry& entry) { return budget_.spend(cost_of(entry), now); });
}

void LocalPlayer::drop_commands() {
  commands_.clear();
  commands_cost_ = 0;
}

void LocalPlayer::compare_with_world(int player) {
  for (const auto& [channel, value] : held_) taken_[channel] = game_.channels[channel].held_in(game_.sim, player);
}

}  // namespace tw::net::detail
