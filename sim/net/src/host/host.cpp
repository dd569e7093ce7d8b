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
      handshake_(game, options_.password),
      slots_(options_.max_players),
      hashes_(game),
      transport_(std::move(transport)) {
  if (options_.plays) player_ = claim_slot(random_digest(), game.former_player);
  if (player_) slots_.make_ready(*player_);
}

std::optional<Pace> Host::poll_pace(Duration now) {
  now_ = now;
  for (int count = 0; count < max_events_per_poll; ++count) {
    const std::optional<TransportEvent> event = transport_->receive(now);
    if (!event) break;
    receive(*event);
  }
  drop_unresponsive();
  serve_states();
  started_ = started_ || slots_.ready_count() >= options_.players;
  if (started_ && !ended_ && game_.present() >= game_.options.last_tick.value_or(INT64_MAX)) end();
  flush();

  // Peers close once they have run the last tick and checked it.
  if (ended_ && (peers_.empty() || now - *ended_ > game_.options.timeout)) return std::nullopt;
  return Pace{.ready = started_ && !ended_};
}

void Host::tick() {
  if (!started_ || ended_) return;
  const std::int64_t tick = game_.present() + 1;
  if (!player_) local_.drop_commands();
  for (Entry& entry : player_ ? local_.take_within_rate(*player_, now_) : Entries()) {
    if (!slots_.add_input({tick + game_.options.input_delay, std::move(entry)}))
      throw Error("the host's own commands come faster than its ticks take them");
  }

  const Entries entries = slots_.confirm(tick, now_, game_.players());
  for (const Entry& entry : entries)
    broadcast(concat(entry.kind, static_cast<std::uint8_t>(entry.player), entry.value));
  broadcast(with_hash(Kind::tick));
  for (auto& [connection, peer] : peers_) {
    if (peer.player && slots_.is_playing(*peer.player) && !std::exchange(peer.input_enabled, true))
      peer.link.push(concat(Kind::input_enabled));
  }
  flush();  // Before the tick, whose cost would add to every ping.

  game_.replica.confirm(tick);
  game_.sim.tick(game_.messages_of(entries));
  if (!peers_.empty() && hashes_.is_due()) hashes_.add();
  if (game_.sim.finished()) end();
}

void Host::report(MatchStatus& status) const {
  status.phase = started_ ? Phase::playing : Phase::waiting;
  status.player = player_;
  status.players = started_ ? game_.players().size() : slots_.ready_count();
  status.confirmed_tick = game_.present();
  NetworkStatus network = traffic_;
  network.input_delay = game_.options.input_delay;
  for (const auto& [connection, peer] : peers_) {
    network.ping = std::max(network.ping, peer.link.meter().round_trip());
    network.loss = std::max(network.loss, peer.link.meter().loss());
  }
  if (peers_.empty()) std::tie(network.ping, network.loss) = std::tie(status.network.ping, status.network.loss);
  status.network = network;
}

void Host::close() {
  for (auto& [connection, peer] : peers_) peer.link.close(now_);
  peers_.clear();
  transport_->flush();
}

// Receiving from peers.

void Host::receive(const TransportEvent& event) {
  if (event.kind == TransportEvent::Kind::opened) {
    if (connection_budget_.spend(1, now_)) {
      peers_.try_emplace(event.connection, *transport_, event.connection, traffic_, now_);
    } else {
      transport_->close(event.connection);
    }
    return;
  }
  const auto found = peers_.find(event.connection);
  if (found == peers_.end()) return;
  if (event.kind == TransportEvent::Kind::closed) {
    remove_peer(event.connection, "left");
    return;
  }

  RemotePeer& peer = found->second;
  try {
    if (!peer.packet_budget.spend(event.bytes.size() + packet_overhead, now_))
      throw Violation(fmt::format("it sent more than {} KiB of packets a second", packet_rate.per_second / kib));
    peer.link.receive(event.bytes, now_);
    while (const std::optional<Bytes> record = peer.link.pop()) handle_record(peer, ByteReader(*record));
  } catch (const Violation& violation) {
    drop(event.connection, {Cause::dropped, violation.what()});
  } catch (const MatchError& refusal) {
    drop(event.connection, refusal);
  }
}

void Host::handle_record(RemotePeer& peer, ByteReader in) {
  const auto kind = in.take<Kind>();
  const bool is_streaming = peer.stage == RemotePeer::Stage::streaming;
  if (peer.stage < RemotePeer::Stage::admitted) {
    if (handshake_.handle_record(peer, kind, in)) admit(peer);
  } else if (is_streaming && kind == Kind::ready) {
    peer.ready = true;
    if (peer.player) slots_.make_ready(*peer.player);
  } else if (is_streaming && kind == Kind::desync) {
    answer_desync(peer, take_body<Desync>(in));
  } else if (is_streaming && kind >= Kind::first_channel) {
    take_input(peer, kind, in);
  } else {
    throw_unexpected_record();
  }
}

void Host::admit(RemotePeer& peer) {
  if (ended_) throw MatchError(Cause::full, "the match is over");
  if (peer.hello.spectates) {
    const auto spectates = [](const auto& each) {
      return each.second.stage >= RemotePeer::Stage::admitted && each.second.hello.spectates;
    };
    if (std::ranges::count_if(peers_, spectates) >= options_.max_spectators)
      refuse_as_full(options_.max_spectators, "spectator");
  } else {
    // A player who comes back may be here before the old connection has timed out.
    const auto old = std::ranges::find_if(peers_, [&peer](const auto& each) {
      return each.second.player && each.second.hello.identity == peer.hello.identity;
    });
    if (old != peers_.end()) drop(old->first, {Cause::dropped, "the same player has joined on another connection"});
    peer.player = claim_slot(peer.hello.identity, peer.hello.former_player);
    if (!peer.player) refuse_as_full(options_.max_players, "player");
  }
  peer.stage = RemotePeer::Stage::admitted;
  log_event(peer, "was let in");
}

/// If the world still has the players of a match that lost its host, each gets its own number back.
std::optional<int> Host::claim_slot(const Digest& identity, std::optional<int> former_player) {
  return slots_.claim(identity, game_.players().contains(former_player.value_or(-1)) ? former_player : std::nullopt);
}

/// The sender is identified by its connection alone. Input that arrives late goes into the next tick.
void Host::take_input(RemotePeer& peer, Kind kind, ByteReader& in) {
  if (!peer.player || !peer.input_enabled) throw Violation("it sent input, and is no player");
  const auto ahead = static_cast<std::int16_t>(in.take<std::uint16_t>() - game_.present());
  const ByteSpan value = in.take_rest();
  Entry entry{kind, *peer.player, {value.begin(), value.end()}};
  game_.check(entry);
  if (!slots_.add_input({game_.present() + ahead, std::move(entry)}))
    throw Violation(fmt::format("more than {} KiB of its input waits for a tick", max_waiting_input / kib));
}

void Host::answer_desync(RemotePeer& peer, const Desync& report) {
  const HashLog::Hashed* own = hashes_.find(report.tick);
  peer.stage = RemotePeer::Stage::desynced;
  peer.link.push(record_of(Kind::desync, own ? Desync::of(report.tick, own->hashes) : Desync{report.tick, {}}));
  if (own) peer.desync_state = own->state;
  log_event(peer, fmt::format("reports a desync in tick {}{}", report.tick,
                              own ? ", in " + report.difference_from(own->hashes) : ""));
}

// Removing peers.

void Host::drop_unresponsive() {
  const Duration timeout = game_.options.timeout;
  for (auto next = peers_.begin(); next != peers_.end();) {
    const auto& [connection, peer] = *next++;
    const bool may_be_loading = peer.stage == RemotePeer::Stage::streaming && !peer.ready;
    if (const Duration max_silence = may_be_loading ? 4 * timeout : timeout; peer.link.silence(now_) > max_silence) {
      drop(connection, {Cause::dropped, fmt::format("it was silent for {} s", to_seconds(max_silence))});
    } else if (peer.stage < RemotePeer::Stage::admitted && now_ - peer.opened > 2 * timeout) {
      drop(connection, {Cause::dropped, "it took too long to say who it is"});
    } else if (peer.link.unacknowledged_for(now_) > 4 * timeout || peer.link.backlog() > max_backlog) {
      drop(connection, {Cause::dropped, "it fell too far behind what it was sent"});
    }
  }
}

void Host::drop(Connection connection, const MatchError& why) {
  peers_.at(connection).link.close(now_, refusal_record(why.cause(), why.what()));
  remove_peer(connection, (why.cause() == Cause::dropped ? "was dropped: " : "was refused: ") + sanitise(why.what()));
}

void Host::remove_peer(Connection connection, std::string_view what) {
  const auto gone = peers_.extract(connection);
  if (const std::optional<int> player = gone.mapped().player) slots_.release(*player);
  log_event(gone.mapped(), what);
}

void Host::log_event(const RemotePeer& peer, std::string_view what) const {
  if (!game_.options.on_log) return;
  const char* const other = peer.stage >= RemotePeer::Stage::admitted ? "a spectator" : "a connection";
  game_.options.on_log(fmt::format("{} {}", peer.player ? fmt::format("player {}", *peer.player) : other, what));
}

// Sending to peers.

/// One state is packed at a time, while ticks go on.
void Host::serve_states() {
  if (!packing_.valid() && now_ >= next_packing_) begin_packing();
  if (!packing_.valid()) return;
  if (!transport_->has_fake_time() && packing_.wait_for(Duration{}) == std::future_status::timeout) return;
  const auto state = std::make_shared<const Bytes>(packing_.get());
  next_packing_ = now_ + packing_period;
  for (auto& [connection, peer] : peers_) {
    if (std::exchange(peer.awaits_packing, false)) peer.upload = Upload(state);
  }
}

void Host::begin_packing() {
  for (auto& [connection, peer] : peers_) {
    if (peer.stage != RemotePeer::Stage::admitted) continue;
    if (!packing_.valid()) packing_ = game_.replica.checkpoint().pack();
    peer.stage = RemotePeer::Stage::streaming;
    peer.awaits_packing = true;
    peer.link.push(record_of(Kind::welcome, Welcome{game_.present(), peer.player}));
    if (ended_) peer.link.push(with_hash(Kind::end));
  }
  for (auto& [connection, peer] : peers_) {
    if (packing_.valid() || !peer.desync_state) continue;
    packing_ = peer.desync_state->pack();
    peer.desync_state.reset();
    peer.awaits_packing = true;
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
  return present ? concat(kind, short_hash(present->hashes)) : concat(kind);
}

void Host::broadcast(const Bytes& record) {
  for (auto& [connection, peer] : peers_) {
    if (peer.stage == RemotePeer::Stage::streaming) peer.link.push(record);
  }
}

void Host::flush() {
  for (auto& [connection, peer] : peers_) {
    peer.upload.feed(peer.link);
    peer.link.flush(now_);
  }
  transport_->flush();
}

}  // namespace tw::net::detail
