#include <fmt/format.h>
#include <mutex>

#include <tickwork/net/match.hpp>
#include <tickwork/runtime/detail/action_mapper.hpp>
#include <tickwork/runtime/loop.hpp>

#include "host/host.hpp"
#include "peer/peer.hpp"

namespace tw::net {
namespace {

void require_within(std::string_view option, double value, double low, double high) {
  if (value < low || value > high) throw Error(fmt::format("{} is {}: use {} to {}", option, value, low, high));
}

MatchOptions checked(MatchOptions options) {
  require_within("MatchOptions::prediction", options.prediction, 0, detail::max_ticks_ahead);
  require_within("MatchOptions::input_delay", options.input_delay, 0, detail::max_ticks_ahead);
  require_within("MatchOptions::smoothing, in seconds,", to_seconds(options.smoothing), 0, 10);
  require_within("MatchOptions::timeout, in seconds,", to_seconds(options.timeout), 0.1, 30);
  require_within("MatchOptions::hash_interval", options.hash_interval, 0, 1 << 20);
  if (std::popcount(static_cast<unsigned>(options.hash_interval)) > 1) {
    throw Error(
        fmt::format("MatchOptions::hash_interval is {}: use a power of two, so that all peers hash some ticks alike",
                    options.hash_interval));
  }
  return options;
}

}  // namespace

struct Match::State {
  State(Simulation& sim, MatchOptions options) : game{sim, checked(std::move(options))} {}

  void require_alone(std::string_view what) const {
    if (session)
      throw Error(fmt::format("{} cannot be called while the match has a connection: call `leave` first", what));
  }

  void prepare_to_connect(std::string_view what) const {
    require_alone(what);
    game.require_no_local_input();
    if (game.sim.replaying() || game.sim.replay_progress())
      throw Error(fmt::format("{} cannot be called during a replay", what));
    game.replica.checkpoint();  // Throws if some state cannot be sent.
    game.replica.drop_predictions();
  }

  void begin(std::unique_ptr<detail::Session> next, std::string address) {
    session = std::move(next);
    game.replica.confirm(game.present());  // From now on an inspector only reads.
    local.forget_taken();
    ended = false;
    session_tick = game.present();
    first_tick_at.reset();
    played = {};
    const std::scoped_lock lock(status_mutex);
    status = {.address = std::move(address)};
    session->report(status);
    has_connected = true;
  }

  void leave() {
    must_leave = in_use;
    if (!session || in_use) return;
    const std::unique_ptr<detail::Session> old = std::move(session);
    old->close();
    MessageList untaken;
    game.sim.input().take(Duration::max(), untaken);
    local.read_without_commands(untaken);
    game.replica.drop_predictions();
    game.replica.smooth_corrections({});

    const std::scoped_lock lock(status_mutex);
    old->report(status);
    status.network.played = played;
    status.phase = Phase::alone;
    status.confirmed_tick = game.present();
    if (status.player) game.former_player = status.player;
  }

  /// Runs `work` on the session. An exception ends the session. So does a call to `leave` from inside `work`, once
  /// `work` has returned.
  void in_session(const auto& work) {
    in_use = true;
    try {
      if (game.present() != session_tick) {
        throw Error(fmt::format(
            "the simulation went from tick {} to {} behind its match: run the match, and not the simulation",
            session_tick, game.present()));
      }
      work();
    } catch (...) {
      in_use = false;
      leave();
      throw;
    }
    in_use = false;
    if (must_leave) {
      leave();
      return;
    }
    session_tick = game.present();
    const std::scoped_lock lock(status_mutex);
    session->report(status);
    status.network.played = played;
  }

  void tick_in_session(const MessageList& input) {
    first_tick_at = first_tick_at.value_or(now);
    played = now - *first_tick_at + tick_length(game.sim.tick_rate());
    in_session([&] {
      local.read(input);
      session->tick();
    });
  }

  /// With no connection, the local player is the only one.
  void tick_alone(const MessageList& input) {
    if (!std::exchange(has_ticked_alone, true)) game.require_no_local_input();
    const int player = game.former_player.value_or(0);
    const bool has_new_input = local.read(input);
    detail::Entries entries;
    // After a rewind, the recorded future is kept until the player does something.
    if (has_new_input || game.sim.reach().newest == game.present()) {
      if (!game.sim.replaying() && !game.sim.replay_progress()) local.ask_bots(player);
      for (int each = 0; each < max_players; ++each) {
        if (game.players().contains(each) != (each == player))
          entries.push_back({each == player ? detail::Kind::joined : detail::Kind::left, each});
      }
      local.compare_with_world(player);
      try {
        std::ranges::move(local.take(player), std::back_inserter(entries));
      } catch (const Error&) {
        local.drop_commands();  // Otherwise the bad command would fail every tick from now on.
        throw;
      }
    }
    game.sim.tick(game.messages_of(entries));
    ended = game.sim.finished();

    const std::scoped_lock lock(status_mutex);
    status.player = player;
    status.players = game.players().size();
    status.confirmed_tick = game.present();
  }

  bool is_at_last_tick() const { return game.present() >= game.options.last_tick.value_or(INT64_MAX); }

  detail::Game game;
  detail::LocalPlayer local{game};
  detail::Digest own_identity = detail::random_digest();
  bool has_ticked_alone = false;

  std::unique_ptr<detail::Session> session;
  std::int64_t session_tick = 0;  // The tick at which the session last left the world.
  Duration now{};                 // As of the last `poll_pace`.
  std::optional<Duration> first_tick_at;
  Duration played{};
  bool in_use = false;  // Whether a function of the session is running.
  bool must_leave = false;
  bool ended = false;  // The last tick, or the end of a session, has ended the run.

  // For `update`.
  std::optional<Duration> updated;
  double ticks_due = 0;
  MessageList posted;

  mutable std::mutex status_mutex;
  MatchStatus status;
  bool has_connected = false;
};

Match::Match(Simulation& sim, MatchOptions options)
    : sim_(&sim), state_(std::make_unique<State>(sim, std::move(options))) {
  share_queues_with(sim);
  sim.add_resource(Players{});
  sim.add_to_snapshots<Players>();
  const auto count = [](Events<Joined> joiners, Events<Left> leavers, Res<Players> players) {
    for (const Joined& joined : joiners) players->bits_ |= static_cast<std::uint16_t>(1U << joined.player);
    for (const Left& left : leavers) players->bits_ &= static_cast<std::uint16_t>(~(1U << left.player));
  };
  sim.add_system("players of the match", count, {.first = true});
}

Match::~Match() {
  try {
    leave();
  } catch (...) {  // NOLINT(bugprone-empty-catch): whoever wants to hear of a failure calls `leave`
  }
}

// A sample is applied only when it arrives, so a predicted tick repeats a player's values but never its presses.
void Match::add_actions(const Bindings& bindings) {
  const auto mapper = std::make_shared<tw::detail::ActionMapper>(bindings);
  detail::Channel channel = detail::channel_of<ActionSample>();
  channel.held_in = [](World& world, int player) {
    return to_bytes(world.resource<Inputs<Actions>>()[player].as_sample());
  };
  channel.listen = [mapper](const MessageList& posted) { mapper->advance(posted); };
  channel.sample = [mapper](const Input&) { return to_bytes(mapper->sample()); };
  add_channel(std::move(channel));

  sim_->add_resource(Inputs<Actions>{});
  const auto update = [](Events<From<ActionSample>> samples, Events<Left> leavers, Res<Inputs<Actions>> inputs) {
    for (Actions& actions : inputs->held_) actions.begin_tick();
    for (const auto& [player, sample] : samples) inputs->held_.at(player).apply(sample);
    for (const auto& [player] : leavers) inputs->held_.at(player) = {};
  };
  sim_->add_system("actions of the players", update, {.first = true});
}

void Match::add_channel(detail::Channel channel) {
  std::vector<detail::Channel>& channels = state_->game.channels;
  state_->require_alone("add_input or add_command");
  if (std::ranges::any_of(channels, [&](const detail::Channel& each) { return each.type->name == channel.type->name; }))
    throw Error(fmt::format("{} is an input or a command of this match already", channel.type->name));
  if (channel.type->traits.has_opaque) {
    throw Error(
        fmt::format("{} has a part whose fields are not known, so what players send in it cannot be checked: use plain "
                    "structs, or give that part a `describe_fields`",
                    channel.type->name));
  }
  if (channels.size() == detail::max_channels)
    throw Error(
        fmt::format("a match has at most {} types of input and command: join some in a variant", channels.size()));
  channels.push_back(std::move(channel));
}

void Match::host(const HostOptions& options, std::unique_ptr<Transport> transport) {
  require_within("HostOptions::max_players", options.max_players, 1, max_players);
  require_within("HostOptions::players", options.players, 0, options.max_players);
  require_within("HostOptions::max_spectators", options.max_spectators, 0, detail::max_spectators);
  require_within("the tick rate of a match", sim_->tick_rate(), min_rate, detail::max_tick_rate);
  if (const std::int64_t last = state_->game.options.last_tick.value_or(INT64_MAX); last < moment().tick)
    throw Error(fmt::format("the world is at tick {}, which is past the match's last, {}", moment().tick, last));
  state_->prepare_to_connect("host");
  if (!transport) transport = listen(options.address, options.port);
  std::string address = transport->address();
  state_->begin(std::make_unique<detail::Host>(state_->game, state_->local, options, std::move(transport)),
                std::move(address));
}

void Match::join(const JoinOptions& options, std::unique_ptr<Transport> transport) {
  state_->prepare_to_connect("join");
  if (!transport) transport = connect(options.address);
  std::string address = transport->address();
  // The digest includes the address, so a host cannot reuse it to pose as this player at another host.
  const detail::ByteSpan secret = options.identity.empty()
                                      ? detail::ByteSpan(std::as_bytes(std::span(state_->own_identity)))
                                      : std::as_bytes(std::span(options.identity));
  const detail::Digest identity =
      detail::digest_of(detail::concat(std::uint64_t{secret.size()}, secret, std::as_bytes(std::span(address))));
  state_->begin(std::make_unique<detail::Peer>(state_->game, state_->local, options, identity, std::move(transport)),
                std::move(address));
}

void Match::leave() {
  state_->leave();
  state_->ended = false;
}

std::optional<Pace> Match::poll_pace(Duration now) {
  if (!state_->session) return std::nullopt;
  state_->now = now;
  std::optional<Pace> pace;
  state_->in_session([&] { pace = state_->session->poll_pace(now); });
  if (pace) return state_->session ? pace : std::nullopt;
  leave();
  state_->ended = true;
  return std::nullopt;
}

void Match::tick(const MessageList& input) {
  if (state_->session) {
    state_->tick_in_session(input);
  } else if (!state_->is_at_last_tick()) {
    state_->tick_alone(input);
  }
}

/// Catches up and drops time as a `Loop` does.
bool Match::update(Duration now) {
  State& state = *state_;
  std::optional<Pace> pace = poll_pace(now);
  const Duration passed = std::max(now - std::exchange(state.updated, now).value_or(now), Duration{});
  const double most = std::max(to_seconds(LoopOptions{}.catch_up_limit) * tick_rate(), 2.0);
  state.ticks_due = std::min(state.ticks_due + to_seconds(passed) * tick_rate() * pace.value_or(Pace{}).speed, most);
  for (; state.ticks_due >= 1 && pace.value_or(Pace{}).ready && !finished(); --state.ticks_due) {
    state.posted.clear();
    input().take(Duration::max(), state.posted);
    tick(state.posted);
    pace = poll_pace(now);
  }
  state.ticks_due = std::min(state.ticks_due, 2.0);
  return !finished();
}

MatchStatus Match::status() const {
  const std::scoped_lock lock(state_->status_mutex);
  return state_->status;
}

std::optional<NetworkStatus> Match::network_status() const {
  const std::scoped_lock lock(state_->status_mutex);
  return state_->has_connected ? std::optional(state_->status.network) : std::nullopt;
}

bool Match::finished() const { return !state_->session && (state_->ended || state_->is_at_last_tick()); }
TickRange Match::reach() const { return state_->session ? Ticker::reach() : sim_->reach(); }

void Match::seek(std::int64_t tick) {
  if (tick != moment().tick) state_->require_alone("seek");
  sim_->seek(tick);
  state_->ended = false;
}

void Match::seek_replay(std::int64_t played, const std::function<bool()>& is_cancelled) {
  sim_->seek_replay(played, is_cancelled);
  state_->ended = false;
}

void Match::set_tick_rate(double rate) {
  if (!state_->session) sim_->set_tick_rate(rate);
}

Moment Match::moment() const { return sim_->moment(); }
std::optional<ReplayProgress> Match::replay_progress() const { return sim_->replay_progress(); }
double Match::tick_rate() const { return sim_->tick_rate(); }
SnapshotRef Match::publish() { return sim_->publish(); }
int Match::threads() const { return sim_->threads(); }
void Match::set_threads(int threads) { sim_->set_threads(threads); }

}  // namespace tw::net
