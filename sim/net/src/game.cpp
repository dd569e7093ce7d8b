#include "game.hpp"

#include <fmt/format.h>
#include <cmath>

#include <tickwork/runtime/actions.hpp>

#include "limits.hpp"

namespace tw::net::detail {
namespace {

template <class... Events>
struct EventSet {
  static bool has(Message message) { return (message.as<Events>() || ...); }
  static std::vector<const TypeDescription*> types() { return {&describe<Input>(), &describe<Events>()...}; }
};
using WindowEvents = EventSet<ButtonEvent, MouseEvent, WheelEvent, TextEvent, AxisEvent, PickEvent>;

void decode(const Channel& channel, const Entry& entry, MessageList& messages) {
  if (entry.value.size() > max_value_bytes) {
    throw Violation(fmt::format("a {} has {} bytes, and a player may send at most {} at once", channel.type->name,
                                entry.value.size(), max_value_bytes));
  }
  try {
    channel.decode(entry.player, entry.value, messages);
  } catch (const Error& error) {
    throw Violation(fmt::format("a {} is not one that a player may send: {}", channel.type->name, error.what()));
  }
}

}  // namespace

void require_finite(const ValueView& value) {
  if (value.is_number() && !std::isfinite(value.number())) throw Error(fmt::format("it holds {}", value.number()));
  if (value.type().kind == TypeKind::text) return;
  for (std::size_t i = 0; i < value.size(); ++i) require_finite(value[i]);
}

std::vector<ProgramPart> Game::program() const {
  std::vector<ProgramPart> parts;
  parts.reserve(channels.size());
  for (const Channel& channel : channels)
    parts.push_back({(channel.held_in ? "input " : "command ") + channel.type->name, {}});
  std::ranges::move(replica.program(), std::back_inserter(parts));
  return parts;
}

void Game::require_no_local_input() const {
  if (!replica.users_of(describe<Actions>()).empty()) {
    throw Error(
        "tw::Actions is local and never passes a match: call the match's add_actions in place of the "
        "simulation's, and take Res<const tw::net::Inputs<tw::Actions>>");
  }
  for (const TypeDescription* type : WindowEvents::types()) {
    const std::vector<std::string> systems = replica.users_of(*type);
    if (systems.empty()) continue;
    throw Error(
        fmt::format("system '{}' takes {}, which is local and never passes a match: make it a player's with add_input "
                    "or add_command",
                    systems.front(), type->name));
  }
}

bool Game::is_local_input(Message message) { return WindowEvents::has(message); }

MessageList Game::messages_of(std::span<const Entry> entries) const {
  MessageList messages;
  for (const Entry& entry : entries) {
    const std::size_t channel = static_cast<std::size_t>(entry.kind) - static_cast<std::size_t>(Kind::first_channel);
    if (entry.player >= max_players) throw Violation(fmt::format("there is no player {}", entry.player));
    if (entry.kind == Kind::joined || entry.kind == Kind::returned) {
      messages.push_back(Message::of(Joined{entry.player, entry.kind == Kind::returned}));
    } else if (entry.kind == Kind::left) {
      messages.push_back(Message::of(Left{entry.player}));
    } else if (channel < channels.size()) {
      decode(channels[channel], entry, messages);
    } else {
      throw_unexpected_record();
    }
  }
  return messages;
}

}  // namespace tw::net::detail
