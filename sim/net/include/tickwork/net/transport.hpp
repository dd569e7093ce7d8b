// The transport carries a match's packets. It is ENet unless the app brings another, such as Steam's:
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

/// The UDP port that is used if none is given.
inline constexpr std::uint16_t default_port = 7717;

/// The largest packets that a match sends. A transport may close a connection that carries a larger one.
inline constexpr std::size_t max_reliable_bytes = std::size_t{64} * 1024;
inline constexpr std::size_t max_unreliable_bytes = 1200;

/// The transport's own id for a connection. An id is never reused.
using Connection = std::uint64_t;

/// The guarantee that a packet is sent with.
enum class Delivery {
  unreliable,  ///< The packet may be lost, duplicated or reordered, but never corrupted.
  reliable,    ///< The packet arrives once, after the reliable packets before it, unless the connection fails.
};

/// A connection opened, a packet arrived, or a connection closed.
struct TransportEvent {
  enum class Kind { opened, packet, closed };

  Kind kind;
  Connection connection;
  std::vector<std::byte> bytes{};
  Delivery delivery = Delivery::reliable;  ///< How a packet was sent. Only `impair` needs to know.
};

/// One end of a network. A host's end has a connection for each peer, and a peer's end has one connection, to the host.
/// No function may block. The destructor closes all connections, and may wait briefly for sent packets to arrive. One
/// thread at a time.
class Transport {
 public:
  virtual ~Transport() = default;

  /// The host's address, for use in messages.
  virtual std::string address() const = 0;

  /// Returns the next event, if there is one. `now` is the time by the match's clock.
  virtual std::optional<TransportEvent> receive(Duration now) = 0;

  /// Sends a packet, or does nothing if the connection is not open. The transport must close a connection whose packets
  /// pile up without bound.
  virtual void send(Connection connection, std::span<const std::byte> packet, Delivery delivery) = 0;

  /// Ends a connection, once its reliable packets have arrived.
  virtual void close(Connection connection) = 0;

  /// Transmits everything that `send` has queued.
  virtual void flush() = 0;

  /// Whether the transport runs on a test's simulated clock, which background threads cannot keep up with. If so, a
  /// host blocks until a state has been packed.
  virtual bool has_fake_time() const { return false; }
};

/// Creates a host's transport on ENet, over UDP and IPv4. With port 0 the system picks one. Throws if it cannot listen
/// there.
std::unique_ptr<Transport> listen(const std::string& address, std::uint16_t port);

/// Creates a peer's transport on ENet, for "HOST:PORT" or "HOST". It blocks while a name is resolved, and throws if
/// that fails.
std::unique_ptr<Transport> connect(const std::string& address);

}  // namespace tw::net
