#pragma once

#include "local_player.hpp"
#include "peer/clock_sync.hpp"
#include "peer/desync_report.hpp"
#include "session.hpp"
#include "wire/transfer.hpp"

namespace tw::net::detail {

/// A player or a spectator who has joined a host.
class Peer final : public Session {
 public:
  Peer(Game& game, LocalPlayer& local, JoinOptions options, const Digest& identity,
       std::unique_ptr<Transport> transport);

  std::optional<Pace> poll_pace(Duration now) override;
  void tick() override;
  void report(MatchStatus& status) const override;
  void close() override;

 private:
  void receive(const TransportEvent& event);
  void handle_handshake_record(Kind kind, ByteReader& in);
  void handle_match_record(Predictor& predictor, Kind kind, ByteReader& in);
  void load(Predictor& predictor, const Bytes& state);
  void check_timeouts();
  void lose_host(MatchError why);
  std::optional<Pace> follow(Predictor& predictor, ClockSync& clock);
  void send(Bytes record);
  void flush();
  int prediction() const { return options_.spectate ? 0 : game_.options.prediction; }

  Game& game_;
  LocalPlayer& local_;
  JoinOptions options_;
  std::vector<ProgramPart> program_;
  Digest identity_;

  std::unique_ptr<Transport> transport_;
  NetworkStatus stats_;
  std::optional<Link> link_;  // While the connection is open.
  Download download_;
  Download program_download_{Link::window_bytes};
  std::string program_difference_;
  std::optional<Duration> began_;
  Duration now_{};

  // These are set in this order as the session goes on.
  bool challenged_ = false;  // A proof is slow to compute, so a host may ask for only one.
  std::optional<int> player_;
  std::optional<Predictor> predictor_;
  std::optional<ClockSync> clock_;  // Once the state is loaded.
  bool sent_ready_ = false;
  bool input_enabled_ = false;
  std::optional<DesyncReport> desync_;
  bool host_ended_ = false;
  std::optional<MatchError> lost_;  // It is thrown once the ticks that were confirmed have run.
};

}  // namespace tw::net::detail
