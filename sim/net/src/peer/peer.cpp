#include "peer/peer.hpp"

#include <fmt/format.h>

#include "wire/crypto.hpp"

namespace tw::net::detail {
namespace {

/// At 5% loss, three consecutive datagrams are all lost about once in 8,000. Three copies keep a player under 4 KB a
/// second.
constexpr int input_copies = 3;

/// A player joins once it is within this many ticks of the host.
constexpr std::int64_t caught_up = 8;

}  // namespace

Peer::Peer(Game& game, LocalPlayer& local, JoinOptions options, const Digest& identity,
           std::unique_ptr<Transport> transport)
    : game_(game),
      local_(local),
      options_(std::move(options)),
      program_(game.program()),
      identity_(identity),
      transport_(std::move(transport)),
      download_(game.options.max_state_bytes) {}

std::optional<Pace> Peer::poll_pace(Duration now) {
  now_ = now;
  began_ = began_.value_or(now);
  try {
    for (int count = 0; count < max_events_per_poll && !lost_; ++count) {
      const std::optional<TransportEvent> event = transport_->receive(now);
      if (!event) break;
      receive(*event);
    }
  } catch (const Violation& violation) {
    throw MatchError(Cause::bad_data, fmt::format("the host cannot be followed: {}", sanitise(violation.what())));
  }
  check_timeouts();

  std::optional<Pace> pace = Pace{.ready = false};
  if (predictor_ && clock_) {
    pace = follow(*predictor_, *clock_);
  } else if (lost_) {
    throw MatchError(*lost_);
  }
  flush();
  return pace;
}

std::optional<Pace> Peer::follow(Predictor& predictor, ClockSync& clock) {
  clock.note_arrival(predictor.confirmed(), now_);
  if (!desync_ && predictor.confirmed() - game_.present() <= caught_up && !std::exchange(sent_ready_, true))
    send(concat(Kind::ready));

  // The hash of the last tick arrives with the record that follows that tick.
  const bool is_over = predictor.is_at_end() && (host_ended_ || lost_ || predictor.confirmed() > predictor.last());
  if (is_over && !desync_) predictor.finish();
  if (const auto& mismatch = predictor.mismatch(); mismatch && !desync_) {
    desync_ = {*mismatch, predictor.checked()};
    send(record_of(Kind::desync, Desync::of(mismatch->tick, mismatch->own.hashes)));
  }
  if (desync_ && (desync_->is_complete() || lost_))
    throw desync_->conclude(game_.options.desync_folder, player_ ? fmt::format("player-{}", *player_) : "spectator");
  if (desync_ || !is_over) return Pace{clock.speed(), predictor.can_advance()};
  if (lost_ && !host_ended_ && predictor.last() != game_.options.last_tick) throw MatchError(*lost_);
  return std::nullopt;
}

void Peer::tick() {
  if (!player_) local_.drop_commands();
  if (!predictor_ || !clock_ || !predictor_->can_advance()) return;
  Predictor& predictor = *predictor_;
  const std::int64_t tick = game_.present() + 1;
  if (link_) {
    const std::int64_t input_tick = clock_->begin_tick(tick, predictor.confirmed(), link_->meter(), now_);
    if (player_) stats_.input_delay = static_cast<int>(input_tick - tick);
    for (Entry& entry : player_&& input_enabled_ ? local_.take_within_rate(*player_, now_) : Entries()) {
      link_->push(concat(entry.kind, static_cast<std::uint16_t>(input_tick), entry.value));
      predictor.expect({input_tick, std::move(entry)});
    }
    flush();  // Before the rollback, whose cost would make the input late.
  }
  predictor.advance();
}

void Peer::report(MatchStatus& status) const {
  status.phase = predictor_ && predictor_->has_begun() ? Phase::playing : Phase::waiting;
  if (!clock_) status.phase = Phase::connecting;
  status.player = player_;
  status.players = clock_ ? game_.players().size() : 0;
  status.confirmed_tick = predictor_ ? std::min(predictor_->confirmed(), predictor_->last()) : 0;
  status.checked_tick = predictor_ ? predictor_->checked() : 0;
  status.network = stats_;
}

void Peer::close() {
  if (link_) link_->close(now_);
  link_.reset();
  transport_->flush();
}

// What the host sends.

void Peer::receive(const TransportEvent& event) {
  if (event.kind == TransportEvent::Kind::opened && !link_) {
    link_.emplace(*transport_, event.connection, input_copies, stats_, now_);
    const Hello hello{sanitise(game_.replica.app()), digest_of(to_bytes(program_)), identity_, options_.spectate,
                      game_.former_player};
    send(concat(Kind::hello, protocol_version, to_bytes(hello)));
  } else if (event.kind == TransportEvent::Kind::closed) {
    lose_host({Cause::host_left, clock_ && predictor_
                                     ? fmt::format("the host left the match after tick {}", predictor_->confirmed())
                                     : fmt::format("the host at {} closed the connection", transport_->address())});
  } else if (link_) {
    link_->receive(event.bytes, now_);
  }

  while (const std::optional<Bytes> record = link_ ? link_->pop() : std::nullopt) {
    ByteReader in(*record);
    const auto kind = in.take<Kind>();
    if (kind == Kind::refusal) {
      const MatchError refusal = take_refusal(in);
      lose_host({refusal.cause(), refusal.what() + program_difference_});
    } else if (predictor_) {
      handle_match_record(*predictor_, kind, in);
    } else {
      handle_handshake_record(kind, in);
    }
  }
}

void Peer::handle_handshake_record(Kind kind, ByteReader& in) {
  if (kind == Kind::challenge && !std::exchange(challenged_, true)) {
    if (options_.password.empty()) throw MatchError(Cause::wrong_password, "cannot join: the match needs a password");
    send(record_of(Kind::proof, proof_of(options_.password, take_body<Challenge>(in))));
  } else if (kind == Kind::chunk) {
    const std::optional<Bytes> program = program_download_.add(in);
    if (!program) return;
    ByteReader parts(*program);
    program_difference_ = ": " + program_difference(take_body<std::vector<ProgramPart>>(parts), program_);
  } else if (kind == Kind::welcome) {
    const auto welcome = take_body<Welcome>(in);
    if (welcome.tick > game_.options.last_tick.value_or(INT64_MAX)) {
      throw MatchError(Cause::full, fmt::format("cannot join: the match is at tick {}, which is past this peer's last",
                                                welcome.tick));
    }
    player_ = welcome.player;
    predictor_.emplace(game_, welcome.tick, prediction(), stats_);
  } else {
    throw_unexpected_record();
  }
}

void Peer::handle_match_record(Predictor& predictor, Kind kind, ByteReader& in) {
  if ((kind == Kind::tick || kind == Kind::end) && !in.at_end()) predictor.add_hash(in.take<std::uint32_t>());
  if (kind == Kind::tick) {
    predictor.add_tick();
  } else if (kind == Kind::input_enabled) {
    input_enabled_ = true;
  } else if (kind == Kind::end) {
    host_ended_ = true;
    predictor.end_at(predictor.confirmed());
  } else if (kind == Kind::desync && desync_) {
    desync_->answer = take_body<Desync>(in);
  } else if (kind == Kind::chunk && desync_) {
    desync_->host_state = download_.add(in);
  } else if (kind == Kind::chunk && !clock_) {
    if (const std::optional<Bytes> state = download_.add(in)) load(predictor, *state);
  } else if (kind >= Kind::joined) {
    const int player = in.take<std::uint8_t>();
    const ByteSpan value = in.take_rest();
    predictor.add_entry({kind, player, {value.begin(), value.end()}});
  } else {
    throw_unexpected_record();
  }
}

void Peer::load(Predictor& predictor, const Bytes& state) {
  try {
    game_.replica.load("its state", state, game_.options.max_state_bytes);
  } catch (const Error& error) {
    throw Violation(error.what());
  }
  if (game_.present() != predictor.first() || game_.sim.tick_rate() > max_tick_rate)
    throw Violation("its state is of another tick than it said, or has too high a tick rate");
  if (prediction() > 0 && game_.sim.history_bytes() == 0) {
    throw Error(
        "prediction needs history: set SimulationOptions::history, with a budget that holds the world several times, "
        "or set MatchOptions::prediction to 0");
  }
  game_.replica.smooth_corrections(prediction() > 0 ? game_.options.smoothing : Duration{});
  predictor.start();
  clock_.emplace(tick_length(game_.sim.tick_rate()), prediction(), game_.options.input_delay);
}

void Peer::check_timeouts() {
  const Duration timeout = game_.options.timeout;
  if (lost_) return;
  if (!link_ && now_ - began_.value_or(now_) > timeout) {
    lose_host(
        {Cause::no_answer, fmt::format("no answer from {} in {} s: check the address, and that a host listens there",
                                       transport_->address(), to_seconds(timeout))});
  } else if (link_ && (link_->silence(now_) > timeout || link_->unacknowledged_for(now_) > 4 * timeout)) {
    lose_host(
        {Cause::host_left, fmt::format("the host has not answered for {} s{}", to_seconds(timeout),
                                       predictor_ ? fmt::format(", since tick {}", predictor_->confirmed()) : "")});
  }
}

void Peer::lose_host(MatchError why) {
  close();
  lost_ = std::move(why);
  if (predictor_) predictor_->end_at(predictor_->confirmed());
}

void Peer::send(Bytes record) {
  if (link_) link_->push(std::move(record));
}

void Peer::flush() {
  if (link_) {
    link_->flush(now_);
    stats_.ping = link_->meter().round_trip();
    stats_.loss = link_->meter().loss();
  }
  transport_->flush();
}

}  // namespace tw::net::detail
