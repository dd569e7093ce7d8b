// A simulation that several players share:
//
//   tw::Simulation sim({.history = true, .app = "tag 1.0"});
//   tw::net::Match match(sim);
//   match.add_input([](const tw::Input& input) { return Steer{input.axis(tw::Key::a, tw::Key::d)}; });
//   sim.add_system("steer", [](tw::Res<const tw::net::Inputs<Steer>> inputs, Ship& ship) {
//     ship.heading += (*inputs)[ship.player].turn;
//   });
//   match.host({.players = 2});  // or match.join({.address = "192.0.2.7"}), or neither to play alone
//   tw::run(match, viewer);
//
// docs/network.md explains the choices.
#pragma once

#include <tickwork/net/detail/channel.hpp>
#include <tickwork/net/match_error.hpp>
#include <tickwork/net/options.hpp>
#include <tickwork/runtime/actions.hpp>
#include <tickwork/sim/parameters.hpp>

namespace tw::net {

/// The state of a match's connection.
enum class Phase {
  alone,       ///< There is no connection: before `host` or `join`, and after the connection has ended.
  connecting,  ///< A peer is in the handshake, or is downloading the state.
  waiting,     ///< The match is waiting for players, before the first tick.
  playing,
};

/// What `Match::status` returns.
struct MatchStatus {
  Phase phase = Phase::alone;
  std::string address{};  ///< The host's address, in the form that `JoinOptions` takes.
  /// The local player. Empty for a spectator or a server, and until a peer is admitted.
  std::optional<int> player = 0;
  int players = 0;  ///< How many players are in. Before the first tick only a host knows.
  std::int64_t confirmed_tick = 0;
  std::int64_t checked_tick = 0;  ///< The last tick in which a peer's hash was found to equal the host's.
  NetworkStatus network{};
};

/// A multiplayer match: a `Ticker` that sits between a simulation and its loop. It intercepts local input, and gives
/// systems what the players have sent instead.
///
/// The simulation must outlive the match. One thread at a time may use it, which during a run is the loop's ticking
/// thread, but any thread may call `status`. If a match ends early, it calls `leave`, and the run throws a
/// `MatchError`.
class Match final : public Ticker {
 public:
  /// Adds the resource `Players`. Throws if an option is out of range.
  explicit Match(Simulation& sim, MatchOptions options = {});
  ~Match() override;

  /// Declares input that a player holds from tick to tick, such as a stick, and adds the resource `Inputs<T>`. `sample`
  /// makes a T from the local controls, once a tick and on the ticking thread. It must not change the simulation.
  template <std::invocable<const Input&> Sample>
  void add_input(Sample sample) {
    add_held<std::decay_t<std::invoke_result_t<Sample, const Input&>>>(
        [sample = std::move(sample)](const Input& input) mutable { return to_bytes(sample(input)); });
  }

  /// Declares held input with no sampling function. The local player holds the last T that was posted.
  template <class T>
  void add_input() {
    add_held<T>({});
  }

  /// Sends each player's actions, mapped by the bindings on that player's machine, and adds the resource
  /// `Inputs<Actions>`. No press is lost or doubled, however short or late it is.
  void add_actions(const Bindings& bindings);

  /// Declares a command. Each T that is posted reaches every peer's systems exactly once, as `Events<From<T>>`.
  template <class T>
  void add_command() {
    add_channel(detail::channel_of<T>());
  }

  /// Adds a command and a bot for it. Before each new tick, `decide` returns the commands that the local player is to
  /// send. It is called on the ticking thread, and may read the simulation but not change it. With no connection its
  /// commands land in that very tick, so a run is repeatable at any pace.
  template <class T>
  void add_command(std::function<std::vector<T>(int player)> decide) {
    detail::Channel channel = detail::channel_of<T>();
    if (decide) {
      channel.decide = [decide = std::move(decide)](int player, MessageList& commands) {
        for (const T& command : decide(player)) commands.push_back(Message::of(command));
      };
    }
    add_channel(std::move(channel));
  }

  /// Delays notices of this type until their tick is confirmed. Other notices are sent as soon as they are predicted,
  /// and may be withdrawn.
  template <class Notice>
  void hold_until_confirmed() {
    Replica(*sim_).hold_until_confirmed<Notice>();
  }

  /// Starts hosting the world as it is. Call it once all systems, resources, inputs and commands have been added. It
  /// returns at once, and the run then waits for players. If a transport is given, the port and the address are not
  /// used.
  void host(const HostOptions& options = {}, std::unique_ptr<Transport> transport = nullptr);

  /// Starts joining a host, under the same rules as `host`. The host's world then replaces this one.
  void join(const JoinOptions& options = {}, std::unique_ptr<Transport> transport = nullptr);

  /// Ends the connection, if there is one, and puts the world at its last confirmed tick. The match can then go on
  /// alone, or host or join again. Called from `on_log` or a sampling function, it takes effect once the match is
  /// between ticks.
  void leave();

  /// Replaces a `Loop`, for a test or for an app with its own loop: polls the network, and runs the ticks that are due
  /// by `now`. Call it every few milliseconds. It returns false from the end of the run until `leave` is called.
  bool update(Duration now);

  /// The current phase, players and network statistics. Any thread.
  MatchStatus status() const;

  // The loop calls these. While there is a connection, the match cannot seek, and the tick rate is the host's.
  Moment moment() const override;
  double tick_rate() const override;
  void tick(const MessageList& input) override;
  SnapshotRef publish() override;
  bool finished() const override;
  TickRange reach() const override;
  void seek(std::int64_t tick) override;
  std::optional<ReplayProgress> replay_progress() const override;
  void seek_replay(std::int64_t played, const std::function<bool()>& is_cancelled) override;
  void set_tick_rate(double rate) override;
  int threads() const override;
  void set_threads(int threads) override;
  std::optional<Pace> poll_pace(Duration now) override;
  std::optional<NetworkStatus> network_status() const override;

 private:
  template <class T>
  void add_held(std::function<detail::Bytes(const Input&)> sample) {
    detail::Channel channel = detail::channel_of<T>();
    channel.held_in = [](World& world, int player) { return to_bytes(world.resource<Inputs<T>>()[player]); };
    channel.sample = std::move(sample);
    add_channel(std::move(channel));

    sim_->add_resource(Inputs<T>{});
    const auto hold = [](Events<From<T>> changes, Events<Left> leavers, Res<Inputs<T>> inputs) {
      for (const auto& [player, value] : changes) inputs->held_.at(player) = value;
      for (const auto& [player] : leavers) inputs->held_.at(player) = T{};
    };
    sim_->add_system("inputs of " + describe<T>().name, hold, {.first = true});
  }

  void add_channel(detail::Channel channel);

  struct State;
  Simulation* sim_;
  std::unique_ptr<State> state_;
};

}  // namespace tw::net
