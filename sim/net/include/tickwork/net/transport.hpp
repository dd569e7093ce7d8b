// What carries a match's packets. ENet does unless the app brings another, such as Steam's:
//
//   match.host({}, std::make_unique<SteamListener>());
//   match.join({}, std::make_unique<SteamConnection>(lobby_owner));
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tickwork/runtime/time.hpp>

namespace tw::net {

inline constexpr std::uint16_t default_port = 7717;

/// No packet is larger. A transport may end a connection on which one is.
inline constexpr std::size_t max_reliable_bytes = std::size_t{64} * 1024;
inline constexpr std::size_t max_unreliable_bytes = 1200;

/// The transport's own number for a connection. It never uses one twice.
using Connection = std::uint64_t;

enum class Delivery {
  unreliable,  ///< It may be lost, doubled or overtaken, but never changed.
  reliable,    ///< It arrives once, and after the reliable packets before it, unless the connection fails.
};

struct TransportEvent {
  enum class Kind { opened, packet, closed };

  Kind kind;
  Connection connection;
  std::vector<std::byte> bytes{};
  Delivery delivery = Delivery::reliable;  ///< How a packet was sent. Only `impair` needs to know.
};

/// A host's end has a connection for each peer that comes, and a peer's end has one, to the host. No function may
/// block. The destructor closes all connections, and may wait a moment for what was sent. One thread at a time.
class Transport {
 public:
  virtual ~Transport() = default;

  /// Where the host is, for messages.
  virtual std::string address() const = 0;

  /// The next thing that has happened. `now` is the time by the match's clock.
  virtual std::optional<TransportEvent> receive(Duration now) = 0;

  /// Does nothing if the connection is not open. One whose packets pile up without bound must be closed.
  virtual void send(Connection connection, std::span<const std::byte> packet, Delivery delivery) = 0;

  /// Ends a connection, once its reliable packets have arrived.
  virtual void close(Connection connection) = 0;

  /// Puts all that was sent on its way.
  virtual void flush() = 0;

  /// Whether its clock is a test's, which other threads cannot keep up with. A host then waits for a state to be
  /// packed.
  virtual bool has_fake_time() const { return false; }
};

/// A host's end on ENet, over UDP and IPv4. With port 0 the system picks one. Throws if it cannot be had.
std::unique_ptr<Transport> listen(const std::string& address, std::uint16_t port);

/// A peer's end on ENet, for "HOST:PORT" or "HOST". It waits for a name to be looked up, and throws if that fails.
std::unique_ptr<Transport> connect(const std::string& address);

}  // namespace tw::net
