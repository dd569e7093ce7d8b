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

enum class Phase {
  alone,       ///< With no connection: before `host` or `join`, and once that has ended.
  connecting,  ///< A peer is being let in, or is getting the state.
  waiting,     ///< For players, before the first tick.
  playing,
};

struct MatchStatus {
  Phase phase = Phase::alone;
  std::string address{};          ///< The host's, in the form that `JoinOptions` takes.
  std::optional<int> player = 0;  ///< The local one. None for a spectator or a server, and until a peer is let in.
  int players = 0;                ///< How many are in. Before the first tick only a host knows.
  std::int64_t confirmed_tick = 0;
  std::int64_t checked_tick = 0;  ///< The last in which a peer's hash was found to be the host's.
  NetworkStatus network{};
};

/// Stands between a simulation and its loop. Local input stops here, and systems get what the players have sent.
///
/// The simulation must outlive it. One thread at a time may use it, and during a run that is the loop's, but `status`
/// is for any thread. What ends a match early comes out of the run as a `MatchError`, after a `leave`.
class Match final : public Ticker {
 public:
  /// Adds the resource `Players`. Throws if an option is out of range.
  explicit Match(Simulation& sim, MatchOptions options = {});
  ~Match() override;

  /// Says what a player holds from tick to tick, such as a stick, and adds the resource `Inputs<T>`. `sample` makes a T
  /// of the local controls, once a tick and on the ticking thread. It must not change the simulation.
  template <std::invocable<const Input&> Sample>
  void add_input(Sample sample) {
    add_held<std::decay_t<std::invoke_result_t<Sample, const Input&>>>(
        [sample = std::move(sample)](const Input& input) mutable { return to_bytes(sample(input)); });
  }

  /// The same, but the local player holds the last T that was posted.
  template <class T>
  void add_input() {
    add_held<T>({});
  }

  /// Has players send their actions, each by the bindings of its own machine, and adds the resource `Inputs<Actions>`.
  /// No press is lost or doubled, however short or late it is.
  void add_actions(const Bindings& bindings);

  /// Has each T that is posted reach every peer's systems exactly once, as `Events<From<T>>`.
  template <class T>
  void add_command() {
    add_channel(detail::channel_of<T>());
  }

  /// Has a notice of this type come only once its tick is confirmed. Any other comes as soon as it is predicted, and
  /// may be withdrawn.
  template <class Notice>
  void hold_until_confirmed() {
    Replica(*sim_).hold_until_confirmed<Notice>();
  }

  /// Shares the world as it is, once all systems, resources, inputs and commands have been added. It does not wait for
  /// players: the run does. With a transport, the port and the address are not used.
  void host(const HostOptions& options = {}, std::unique_ptr<Transport> transport = nullptr);

  /// Begins to join, likewise. The host's world then replaces this one.
  void join(const JoinOptions& options = {}, std::unique_ptr<Transport> transport = nullptr);

  /// Ends the connection, if there is one, and puts the world at its last confirmed tick. It can then go on alone, or
  /// host or join again. Called from `on_news` or a sampling function, it takes effect once the match is between ticks.
  void leave();

  /// In place of a `Loop`, for a test or a loop of the app's own: looks at the network, and runs the ticks that are due
  /// by `now`. Call it every few milliseconds. Returns false from the end of the run until a `leave`.
  bool update(Duration now);

  MatchStatus status() const;

  // The loop calls these. While there is a connection, there is no going back and the tick rate is the host's.
  Moment moment() const override;
  double tick_rate() const override;
  void tick(const MessageList& input) override;
  SnapshotRef publish() override;
  bool finished() const override;
  TickRange reach() const override;
  void seek(std::int64_t tick) override;
  void set_tick_rate(double rate) override;
  int threads() const override;
  void set_threads(int threads) override;
  std::optional<Pace> keep_pace(Duration now) override;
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

  struct Parts;
  Simulation* sim_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tw::net
