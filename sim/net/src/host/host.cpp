#include "host/host.hpp"

#include <fmt/format.h>

namespace tw::net::detail {
namespace {

[[noreturn]] void refuse_as_full(int room, std::string_view kind) {
  throw MatchError(Cause::full,
                   fmt::format("the match is full, with room for {} {}{}", room, kind, room == 1 ? "" : "s"));
}

}  // namespace

Host::Host(Game& game, LocalPlayer& local, HostOptions options, std::unique_ptr<Transport> transport)
    : game_(game),
      local_(local),
      options_(std::move(options)),
      door_(game, options_.password),
      seats_(options_.max_players),
      hashes_(game),
      transport_(std::move(transport)) {
  if (options_.plays) player_ = take_seat(random_digest(), game.former_player);
  if (player_) seats_.make_ready(*player_);
}

std::optional<Pace> Host::keep_pace(Duration now) {
  now_ = now;
  for (int count = 0; count < max_events_a_turn; ++count) {
    const std::optional<TransportEvent> event = transport_->receive(now);
    if (!event) break;
    receive(*event);
  }
  drop_the_lost();
  serve_states();
  started_ = started_ || seats_.ready_count() >= options_.players;
  if (started_ && !ended_ && game_.present() >= game_.options.last_tick.value_or(INT64_MAX)) end();
  flush();

  // Peers close once they have run the last tick and checked it.
  if (ended_ && (guests_.empty() || now - *ended_ > game_.options.timeout)) return std::nullopt;
  return Pace{.ready = started_ && !ended_};
}

void Host::tick() {
  if (!started_ || ended_) return;
  const std::int64_t tick = game_.present() + 1;
  if (!player_) local_.drop_commands();
  for (Entry& entry : player_ ? local_.take_within_rate(*player_, now_) : Entries()) {
    if (!seats_.add_input({tick + game_.options.input_delay, std::move(entry)}))
      throw Error("the host's own commands come faster than its ticks take them");
  }

  const Entries entries = seats_.confirm(tick, now_, game_.players());
  for (const Entry& entry : entries)
    broadcast(joined(entry.kind, static_cast<std::uint8_t>(entry.player), entry.value));
  broadcast(with_hash(Kind::tick));
  for (auto& [connection, guest] : guests_) {
    if (guest.player && seats_.is_playing(*guest.player) && !std::exchange(guest.seated, true))
      guest.link.push(joined(Kind::seated));
  }
  flush();  // Before the tick, whose cost would add to every ping.

  game_.replica.confirm(tick);
  game_.sim.tick(game_.messages_of(entries));
  if (!guests_.empty() && hashes_.is_due()) hashes_.add();
  if (game_.sim.finished()) end();
}

void Host::report(MatchStatus& status) const {
  status.phase = started_ ? Phase::playing : Phase::waiting;
  status.player = player_;
  status.players = started_ ? game_.players().size() : seats_.ready_count();
  status.confirmed_tick = game_.present();
  NetworkStatus network = traffic_;
  network.input_delay = game_.options.input_delay;
  for (const auto& [connection, guest] : guests_) {
    network.ping = std::max(network.ping, guest.link.meter().round_trip());
    network.loss = std::max(network.loss, guest.link.meter().loss());
  }
  if (guests_.empty()) std::tie(network.ping, network.loss) = std::tie(status.network.ping, status.network.loss);
  status.network = network;
}

void Host::close() {
  for (auto& [connection, guest] : guests_) guest.link.close(now_);
  guests_.clear();
  transport_->flush();
}

// Receiving from peers.

void Host::receive(const TransportEvent& event) {
  if (event.kind == TransportEvent::Kind::opened) {
    if (connection_budget_.spend(1, now_)) {
      guests_.try_emplace(event.connection, *transport_, event.connection, traffic_, now_);
    } else {
      transport_->close(event.connection);
    }
    return;
  }
  const auto found = guests_.find(event.connection);
  if (found == guests_.end()) return;
  if (event.kind == TransportEvent::Kind::closed) {
    forget(event.connection, "left");
    return;
  }

  Guest& guest = found->second;
  try {
    if (!guest.packet_budget.spend(event.bytes.size() + packet_overhead, now_))
      throw Violation(fmt::format("it sent more than {} KiB of packets a second", packet_rate.per_second / kib));
    guest.link.receive(event.bytes, now_);
    while (const std::optional<Bytes> record = guest.link.pop()) hear(guest, ByteReader(*record));
  } catch (const Violation& violation) {
    drop(event.connection, {Cause::dropped, violation.what()});
  } catch (const MatchError& refusal) {
    drop(event.connection, refusal);
  }
}

void Host::hear(Guest& guest, ByteReader in) {
  const auto kind = in.take<Kind>();
  const bool follows = guest.stage == Guest::Stage::following;
  if (guest.stage < Guest::Stage::admitted) {
    if (door_.hear(guest, kind, in)) admit(guest);
  } else if (follows && kind == Kind::ready) {
    guest.ready = true;
    if (guest.player) seats_.make_ready(*guest.player);
  } else if (follows && kind == Kind::desync) {
    answer_desync(guest, take_body<Desync>(in));
  } else if (follows && kind >= Kind::first_channel) {
    take_input(guest, kind, in);
  } else {
    throw Violation("a record is of no known kind, or out of place");
  }
}

void Host::admit(Guest& guest) {
  if (ended_) throw MatchError(Cause::full, "the match is over");
  if (guest.hello.spectates) {
    const auto spectates = [](const auto& each) {
      return each.second.stage >= Guest::Stage::admitted && each.second.hello.spectates;
    };
    if (std::ranges::count_if(guests_, spectates) >= options_.max_spectators)
      refuse_as_full(options_.max_spectators, "spectator");
  } else {
    // A player who comes back may be here before the old connection has timed out.
    const auto old = std::ranges::find_if(guests_, [&guest](const auto& each) {
      return each.second.player && each.second.hello.identity == guest.hello.identity;
    });
    if (old != guests_.end()) drop(old->first, {Cause::dropped, "the same player has joined on another connection"});
    guest.player = take_seat(guest.hello.identity, guest.hello.former_player);
    if (!guest.player) refuse_as_full(options_.max_players, "player");
  }
  guest.stage = Guest::Stage::admitted;
  tell(guest, "was let in");
}

/// If the world still has the players of a match that lost its host, each gets its own number back.
std::optional<int> Host::take_seat(const Digest& identity, std::optional<int> former_player) {
  return seats_.take(identity, game_.players().contains(former_player.value_or(-1)) ? former_player : std::nullopt);
}

/// The sender is identified by its connection alone. Input that arrives late goes into the next tick.
void Host::take_input(Guest& guest, Kind kind, ByteReader& in) {
  if (!guest.player || !guest.seated) throw Violation("it sent input, and is no player");
  const auto ahead = static_cast<std::int16_t>(in.take<std::uint16_t>() - game_.present());
  const ByteSpan value = in.take_rest();
  Entry entry{kind, *guest.player, {value.begin(), value.end()}};
  game_.check(entry);
  if (!seats_.add_input({game_.present() + ahead, std::move(entry)}))
    throw Violation(fmt::format("more than {} KiB of its input waits for a tick", max_waiting_input / kib));
}

void Host::answer_desync(Guest& guest, const Desync& report) {
  const HashLog::Hashed* own = hashes_.find(report.tick);
  guest.stage = Guest::Stage::desynced;
  guest.link.push(record_of(Kind::desync, own ? Desync::of(report.tick, own->hashes) : Desync{report.tick, {}}));
  if (own) guest.asked_for = own->state;
  tell(guest, fmt::format("reports a desync in tick {}{}", report.tick,
                          own ? ", in " + report.difference_from(own->hashes) : ""));
}

// Removing peers.

void Host::drop_the_lost() {
  const Duration timeout = game_.options.timeout;
  for (auto next = guests_.begin(); next != guests_.end();) {
    const auto& [connection, guest] = *next++;
    const bool may_be_loading = guest.stage == Guest::Stage::following && !guest.ready;
    if (const Duration patience = may_be_loading ? 4 * timeout : timeout; guest.link.silence(now_) > patience) {
      drop(connection, {Cause::dropped, fmt::format("it was silent for {} s", to_seconds(patience))});
    } else if (guest.stage < Guest::Stage::admitted && now_ - guest.opened > 2 * timeout) {
      drop(connection, {Cause::dropped, "it took too long to say who it is"});
    } else if (guest.link.wait(now_) > 4 * timeout || guest.link.backlog() > max_backlog) {
      drop(connection, {Cause::dropped, "it fell too far behind what it was sent"});
    }
  }
}

void Host::drop(Connection connection, const MatchError& why) {
  guests_.at(connection).link.close(now_, refusal_record(why.cause(), why.what()));
  forget(connection, (why.cause() == Cause::dropped ? "was dropped: " : "was refused: ") + printable(why.what()));
}

void Host::forget(Connection connection, std::string_view news) {
  const auto gone = guests_.extract(connection);
  if (const std::optional<int> player = gone.mapped().player) seats_.vacate(*player);
  tell(gone.mapped(), news);
}

void Host::tell(const Guest& guest, std::string_view news) const {
  if (!game_.options.on_news) return;
  const char* const other = guest.stage >= Guest::Stage::admitted ? "a spectator" : "a connection";
  game_.options.on_news(fmt::format("{} {}", guest.player ? fmt::format("player {}", *guest.player) : other, news));
}

// Sending to peers.

/// One state is packed at a time, while ticks go on.
void Host::serve_states() {
  if (!packing_.valid() && now_ >= next_packing_) begin_packing();
  if (!packing_.valid()) return;
  if (!transport_->has_fake_time() && packing_.wait_for(Duration{}) == std::future_status::timeout) return;
  const auto state = std::make_shared<const Bytes>(packing_.get());
  next_packing_ = now_ + packing_period;
  for (auto& [connection, guest] : guests_) {
    if (std::exchange(guest.awaits_packing, false)) guest.upload = Upload(state);
  }
}

void Host::begin_packing() {
  for (auto& [connection, guest] : guests_) {
    if (guest.stage != Guest::Stage::admitted) continue;
    if (!packing_.valid()) packing_ = game_.replica.checkpoint().pack();
    guest.stage = Guest::Stage::following;
    guest.awaits_packing = true;
    guest.link.push(record_of(Kind::welcome, Welcome{game_.present(), guest.player}));
    if (ended_) guest.link.push(with_hash(Kind::end));
  }
  for (auto& [connection, guest] : guests_) {
    if (packing_.valid() || !guest.asked_for) continue;
    packing_ = guest.asked_for->pack();
    guest.asked_for.reset();
    guest.awaits_packing = true;
  }
}

void Host::end() {
  ended_ = now_;
  hashes_.add();
  broadcast(with_hash(Kind::end));
}

/// A record of this kind, with the hash of the current tick if that was hashed.
Bytes Host::with_hash(Kind kind) const {
  const HashLog::Hashed* present = hashes_.find(game_.present());
  return present ? joined(kind, short_hash(present->hashes)) : joined(kind);
}

void Host::broadcast(const Bytes& record) {
  for (auto& [connection, guest] : guests_) {
    if (guest.stage == Guest::Stage::following) guest.link.push(record);
  }
}

void Host::flush() {
  for (auto& [connection, guest] : guests_) {
    guest.upload.feed(guest.link);
    guest.link.flush(now_);
  }
  transport_->flush();
}

}  // namespace tw::net::detail
