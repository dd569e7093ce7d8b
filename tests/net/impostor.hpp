// An end that speaks the protocol by hand, as a cheat or a broken program would.
#pragma once

#include "net/arena.hpp"
#include "wire/crypto.hpp"
#include "wire/transfer.hpp"

namespace arena {

namespace wire = tw::net::detail;

class Impostor {
 public:
  /// Takes over one connection of `end`.
  explicit Impostor(std::unique_ptr<tw::net::Transport> end) : end_(std::move(end)) {}

  void send_record(wire::Bytes record) { pending_.push_back(std::move(record)); }
  void send_packet(wire::ByteSpan packet) { end_->send(connection_, packet, tw::net::Delivery::unreliable); }

  void update(tw::Duration now) {
    while (const std::optional<tw::net::TransportEvent> event = end_->receive(now)) {
      using enum tw::net::TransportEvent::Kind;
      if (event->kind == opened) link_.emplace(*end_, connection_ = event->connection, 1, traffic_, now);
      is_closed = is_closed || event->kind == closed;
      if (event->kind == packet && link_ && receives) link_->receive(event->bytes, now);
    }
    if (!link_) return;
    while (std::optional<wire::Bytes> record = link_->pop()) received.push_back(std::move(*record));
    for (wire::Bytes& record : std::exchange(pending_, {})) link_->push(std::move(record));
    link_->flush(now);
  }

  void run_for(Room& room, tw::Duration duration) {
    for (const tw::Duration end = room.now + duration; room.now < end; room.turn()) update(room.now);
  }

  std::vector<wire::Bytes> received;
  bool receives = true;
  bool is_closed = false;

 private:
  std::unique_ptr<tw::net::Transport> end_;
  tw::net::Connection connection_ = 0;
  tw::NetworkStatus traffic_;
  std::optional<wire::Link> link_;
  std::vector<wire::Bytes> pending_;
};

/// The first record of a real guest.
inline wire::Bytes real_hello(bool spectates = false) {
  Room room;
  Impostor host(room.network.listen());
  room.join({}, {.spectate = spectates});
  host.run_for(room, 50ms);
  return host.received.at(0);
}

/// All that a real host sends to a guest who sends input, up to a few ticks in.
inline std::vector<wire::Bytes> real_welcome() {
  Room room;
  room.host({.players = 2}).order(3);
  Impostor guest(room.network.connect());
  guest.send_record(real_hello());
  guest.run_for(room, 20ms);
  guest.send_record(wire::concat(wire::Kind::ready));
  guest.run_for(room, 60ms);
  return guest.received;
}

}  // namespace arena
