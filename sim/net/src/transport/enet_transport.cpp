#include <enet/enet.h>
#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include <tickwork/net/match_error.hpp>
#include <tickwork/net/transport.hpp>
#include <tickwork/runtime/detail/system.hpp>
#include <tickwork/runtime/detail/text.hpp>

#include "transport/enet_filter.hpp"

namespace tw::net {
namespace {

constexpr std::size_t max_enet_peers = 128;

/// Limits for one connection: on sent packets that it has yet to acknowledge, and on received packets that wait for an
/// earlier one.
constexpr std::size_t max_unacknowledged_bytes = std::size_t{4} << 20;
constexpr std::size_t max_reordered_bytes = std::size_t{1} << 20;

constexpr std::chrono::milliseconds disconnect_timeout{500};

[[noreturn]] void refuse_address(const std::string& why) { throw MatchError(MatchError::Cause::bad_address, why); }

ENetAddress look_up(const std::string& name, std::uint16_t port) {
  ENetAddress address{0, port};
  if (enet_address_set_host(&address, name.c_str()) != 0)
    refuse_address(fmt::format("'{}' is no IPv4 address, and no name of one", name));
  return address;
}

std::string to_text(const ENetAddress& address) {
  std::array<char, 16> ip{};
  enet_address_get_host_ip(&address, ip.data(), ip.size());
  return fmt::format("{}:{}", ip.data(), address.port);
}

/// ENet closes a socket that it cannot bind, and on Windows that clears the error code. So this repeats the attempt to
/// learn the cause.
std::string diagnose_socket_failure(const ENetAddress* address) {
  const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
  if (socket == ENET_SOCKET_NULL) return tw::detail::os::socket_error();
  const bool binds = address == nullptr || enet_socket_bind(socket, address) == 0;
  std::string cause = binds ? "the system refused for a moment" : tw::detail::os::socket_error();
  enet_socket_destroy(socket);
  return cause;
}

struct EnetLibrary {
  EnetLibrary() { enet_initialize(); }
  EnetLibrary(const EnetLibrary&) = delete;
  EnetLibrary& operator=(const EnetLibrary&) = delete;
  ~EnetLibrary() { enet_deinitialize(); }
};

class EnetTransport final : public Transport {
 public:
  EnetTransport(const std::string& name, std::uint16_t port, bool listens) : address_(look_up(name, port)) {
    host_.reset(listens ? enet_host_create(&address_, max_enet_peers, 1, 0, 0) : enet_host_create(nullptr, 1, 1, 0, 0));
    if (!host_) {
      const std::string cause = diagnose_socket_failure(listens ? &address_ : nullptr);
      refuse_address(listens ? fmt::format("cannot listen on {}: {}", to_text(address_), cause)
                             : "cannot open a socket: " + cause);
    }
    host_->maximumPacketSize = max_reliable_bytes;
    host_->maximumWaitingData = max_reordered_bytes;
    host_->intercept = [](ENetHost* host, ENetEvent*) {
      return detail::is_safe_for_enet(std::as_bytes(std::span(host->receivedData, host->receivedDataLength))) ? 0 : 1;
    };
    if (listens) {
      address_ = host_->address;
    } else {
      enet_host_connect(host_.get(), &address_, 1, 0);
    }
  }

  ~EnetTransport() override {
    for (ENetPeer& peer : peers()) {
      if (peer.state == ENET_PEER_STATE_CONNECTED) enet_peer_disconnect_later(&peer, 0);
    }
    const auto is_closing = [](const ENetPeer& peer) {
      return peer.state == ENET_PEER_STATE_DISCONNECT_LATER || peer.state == ENET_PEER_STATE_DISCONNECTING;
    };
    const auto end = std::chrono::steady_clock::now() + disconnect_timeout;
    while (std::ranges::any_of(peers(), is_closing) && std::chrono::steady_clock::now() < end) {
      ENetEvent event{};
      if (enet_host_service(host_.get(), &event, 2) > 0 && event.packet) enet_packet_destroy(event.packet);
    }
  }

  std::string address() const override { return to_text(address_); }

  std::optional<TransportEvent> receive(Duration /*now*/) override {
    using Kind = TransportEvent::Kind;
    if (!cut_off_.empty()) return TransportEvent{Kind::closed, cut_off_.extract(cut_off_.begin()).value()};

    // An error affects only one datagram. If errors persist, the match times the connection out.
    for (ENetEvent event{}; enet_host_service(host_.get(), &event, 0) > 0;) {
      Connection& connection = slot_of(event.peer).connection;
      if (event.type == ENET_EVENT_TYPE_CONNECT) {
        enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 0, 0);  // Never drop on purpose.
        enet_peer_timeout(event.peer, 0, 30'000, 60'000);  // The match has a shorter timeout.
        return TransportEvent{Kind::opened, connection = ++last_connection_};
      }
      const std::unique_ptr<ENetPacket, Destroy> packet(event.packet);
      if (connection == not_open) continue;
      if (!packet) return TransportEvent{Kind::closed, std::exchange(connection, not_open)};
      const std::span bytes = std::as_bytes(std::span(packet->data, packet->dataLength));
      const Delivery delivery =
          (packet->flags & ENET_PACKET_FLAG_RELIABLE) != 0 ? Delivery::reliable : Delivery::unreliable;
      return TransportEvent{Kind::packet, connection, {bytes.begin(), bytes.end()}, delivery};
    }
    return std::nullopt;
  }

  void send(Connection connection, std::span<const std::byte> bytes, Delivery delivery) override {
    ENetPeer* peer = find(connection);
    if (!peer) return;
    Slot& slot = slot_of(peer);
    if (slot.queued_bytes > max_unacknowledged_bytes) {
      cut_off_.insert(std::exchange(slot.connection, not_open));
      enet_peer_disconnect_now(peer, 0);
      return;
    }
    const auto flags = delivery == Delivery::reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), flags);
    if (!packet) throw std::bad_alloc();
    slot.queued_bytes += cost_of(packet);
    packet->userData = &slot;
    packet->freeCallback = [](ENetPacket* sent) { static_cast<Slot*>(sent->userData)->queued_bytes -= cost_of(sent); };
    if (enet_peer_send(peer, 0, packet) != 0) enet_packet_destroy(packet);
  }

  void close(Connection connection) override {
    ENetPeer* peer = find(connection);
    if (!peer) return;
    slot_of(peer).connection = not_open;
    enet_peer_timeout(peer, 0, 2'000, 5'000);
    enet_peer_disconnect_later(peer, 0);
  }

  void flush() override { enet_host_flush(host_.get()); }

 private:
  static constexpr Connection not_open = 0;

  struct Slot {
    Connection connection = not_open;
    std::size_t queued_bytes = 0;
  };

  struct Destroy {
    void operator()(ENetHost* host) const { enet_host_destroy(host); }
    void operator()(ENetPacket* packet) const { enet_packet_destroy(packet); }
  };

  static std::size_t cost_of(const ENetPacket* packet) {
    return packet->dataLength + sizeof(ENetPacket) + sizeof(ENetOutgoingCommand);
  }

  std::span<ENetPeer> peers() const { return {host_->peers, host_->peerCount}; }
  Slot& slot_of(const ENetPeer* peer) { return slots_[peer - host_->peers]; }

  ENetPeer* find(Connection connection) {
    const auto index = std::ranges::find(slots_, connection, &Slot::connection) - slots_.begin();
    return connection == not_open || index == std::ssize(slots_) ? nullptr : &host_->peers[index];
  }

  EnetLibrary library_;
  ENetAddress address_;
  std::array<Slot, max_enet_peers> slots_;  // Before the host, whose packets point here.
  std::unique_ptr<ENetHost, Destroy> host_;
  std::set<Connection> cut_off_;  // Connections that `send` closed, and that `receive` has yet to report.
  Connection last_connection_ = not_open;
};

}  // namespace

std::unique_ptr<Transport> listen(const std::string& address, std::uint16_t port) {
  return std::make_unique<EnetTransport>(address, port, true);
}

std::unique_ptr<Transport> connect(const std::string& address) {
  const std::size_t colon = address.find(':');
  std::uint16_t port = default_port;
  if (colon != std::string::npos) {
    port = tw::detail::parse_number<std::uint16_t>(std::string_view(address).substr(colon + 1)).value_or(0);
    if (port == 0) refuse_address(fmt::format("'{}' is not HOST:PORT, with a port from 1 to 65535", address));
  }
  return std::make_unique<EnetTransport>(address.substr(0, colon), port, false);
}

}  // namespace tw::net
