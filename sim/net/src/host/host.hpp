#pragma once

#include "hash_log.hpp"
#include "host/door.hpp"
#include "host/seats.hpp"
#include "local_player.hpp"
#include "session.hpp"

namespace tw::net::detail {

/// The authority of a match, which owns the clock. As each tick falls due, it confirms the input that has arrived and
/// waits for no more, so its own world is never a prediction.
class Host final : public Session {
 public:
  Host(Game& game, LocalPlayer& local, HostOptions options, std::unique_ptr<Transport> transport);

  std::optional<Pace> keep_pace(Duration now) override;
  void tick() override;
  void report(MatchStatus& status) const override;
  void close() override;

 private:
  void receive(const TransportEvent& event);
  void hear(Guest& guest, ByteReader in);
  void admit(Guest& guest);
  std::optional<int> take_seat(const Digest& identity, std::optional<int> former_player);
  void take_input(Guest& guest, Kind kind, ByteReader& in);
  void answer_desync(Guest& guest, const Desync& report);
  void drop_the_lost();
  void drop(Connection connection, const MatchError& why);
  void forget(Connection connection, std::string_view news);
  void serve_states();
  void begin_packing();
  void end();
  Bytes with_hash(Kind kind) const;
  void broadcast(const Bytes& record);
  void flush();
  void tell(const Guest& guest, std::string_view news) const;

  Game& game_;
  LocalPlayer& local_;
  HostOptions options_;
  Door door_;
  Seats seats_;
  std::optional<int> player_;
  HashLog hashes_;

  std::unique_ptr<Transport> transport_;
  NetworkStatus traffic_;
  std::map<Connection, Guest> guests_;
  TokenBucket connection_budget_{connection_rate};
  std::future<Bytes> packing_;
  Duration next_packing_ = Duration::min();

  Duration now_{};
  bool started_ = false;
  std::optional<Duration> ended_;
};

}  // namespace tw::net::detail
