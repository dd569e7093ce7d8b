#pragma once

#include "hash_log.hpp"
#include "host/handshake.hpp"
#include "host/player_slots.hpp"
#include "local_player.hpp"
#include "session.hpp"

namespace tw::net::detail {

/// The authority of a match, which owns the clock. As each tick falls due, it confirms the input that has arrived and
/// waits for no more, so its own world is never a prediction.
class Host final : public Session {
 public:
  Host(Game& game, LocalPlayer& local, HostOptions options, std::unique_ptr<Transport> transport);

  std::optional<Pace> poll_pace(Duration now) override;
  void tick() override;
  void report(MatchStatus& status) const override;
  void close() override;

 private:
  void receive(const TransportEvent& event);
  void handle_record(RemotePeer& peer, ByteReader in);
  void admit(RemotePeer& peer);
  std::optional<int> claim_slot(const Digest& identity, std::optional<int> former_player);
  void take_input(RemotePeer& peer, Kind kind, ByteReader& in);
  void answer_desync(RemotePeer& peer, const Desync& report);
  void drop_unresponsive();
  void drop(Connection connection, const MatchError& why);
  void remove_peer(Connection connection, std::string_view what);
  void serve_states();
  void begin_packing();
  void end();
  Bytes with_hash(Kind kind) const;
  void broadcast(const Bytes& record);
  void flush();
  void log_event(const RemotePeer& peer, std::string_view what) const;

  Game& game_;
  LocalPlayer& local_;
  HostOptions options_;
  Handshake handshake_;
  PlayerSlots slots_;
  std::optional<int> player_;
  HashLog hashes_;

  std::unique_ptr<Transport> transport_;
  NetworkStatus traffic_;
  std::map<Connection, RemotePeer> peers_;
  TokenBucket connection_budget_{connection_rate};
  std::future<Bytes> packing_;
  Duration next_packing_ = Duration::min();

  Duration now_{};
  bool started_ = false;
  std::optional<Duration> ended_;
};

}  // namespace tw::net::detail
