#pragma once

#include <functional>
#include <optional>

#include <tickwork/net/players.hpp>
#include <tickwork/runtime/reflection.hpp>
#include <tickwork/sim/replica.hpp>

namespace tw::net::detail {

using Bytes = std::vector<std::byte>;

/// One type of held input or command that players send, type-erased.
struct Channel {
  const TypeDescription* type;

  /// Returns nothing if the message is of another type.
  std::optional<Bytes> (*encode)(Message);

  /// Appends a `From<T>`. Throws if the bytes are not a value that a player may send.
  void (*decode)(int player, std::span<const std::byte>, MessageList&);

  // These are set only for held input.
  Bytes (*held_in)(World&, int player) = nullptr;
  std::function<Bytes(const Input&)> sample{};
  std::function<void(const MessageList&)> listen{};  ///< Gets all posted messages, before each sample.

  std::function<void(int player, MessageList&)> decide{};  ///< For commands: appends those of a bot.
};

/// Throws if any number inside `value` is infinite or NaN.
void require_finite(const ValueView& value);

template <class T>
Channel channel_of() {
  const auto encode = [](Message message) -> std::optional<Bytes> {
    const std::optional<T> value = message.as<T>();
    return value ? std::optional(to_bytes(*value)) : std::nullopt;
  };
  const auto decode = [](int player, std::span<const std::byte> bytes, MessageList& messages) {
    const From<T> event{player, from_bytes<T>(bytes)};
    require_finite(view_of(event.value));
    messages.push_back(Message::of(event));
  };
  return {&describe<T>(), encode, decode};
}

}  // namespace tw::net::detail
