// A world and the systems that move it:
//
//   tw::Simulation sim({.tick_rate = 120});
//   sim.spawn(tw::Position{}, Velocity{1, 0, 0});
//   sim.add_system("move", [](const tw::Tick& tick, const Velocity& velocity, tw::Position& position) {
//     position += velocity * tick.dt;
//   });
//   sim.step(600);  // or tw::run(sim, viewer)
#pragma once

#include <memory>
#include <string>

#include <tickwork/runtime/jobs.hpp>
#include <tickwork/runtime/ticker.hpp>
#include <tickwork/sim/system.hpp>
#include <tickwork/sim/world.hpp>

namespace tw {

struct SimulationOptions {
  double tick_rate = 60;   ///< Ticks a second of game time.
  std::uint64_t seed = 1;  ///< For `Tick::random`.
  int threads = 0;         ///< As in `JobOptions`: 0 for all that are available.
  Simd simd = Simd::automatic;
  Duration inline_below = JobOptions{}.inline_below;  ///< As in `JobOptions`.
};

/// One thread at a time may use a simulation, and during a run that is the loop's. Only `post` is for any thread.
class Simulation final : public World, public Ticker {
 public:
  explicit Simulation(const SimulationOptions& options = {});
  ~Simulation() override;

  /// Adds a system under a name of its own. If it takes components it is called for each entity that has them, on
  /// all threads; otherwise once a tick. Its parameters say what it reads and writes, and systems that conflict run
  /// in the order in which they were added. docs/systems.md lists the parameters.
  template <class F>
  void add_system(std::string name, F system, SystemOptions options = {}) {
    add_routine(std::move(name), detail::make_system(std::move(system)), std::move(options), false);
  }

  /// Adds a system that runs in tick 1 alone, before all others. Its commands take effect at once.
  template <class F>
  void add_startup_system(std::string name, F system) {
    add_routine(std::move(name), detail::make_system(std::move(system)), {}, true);
  }

  /// Puts a plain component or resource of the app's own in every snapshot, for the display to read.
  template <class T>
  void add_to_snapshots() {
    static_assert(detail::Plain<T>, "Only plain structs can be published: no std::string or std::vector.");
    publish_type(detail::type_id<T>);
  }

  /// Posts a plain value, which systems get as `Events<T>` in the next tick. Returns false if the queue is full.
  /// Any thread.
  template <class T>
  bool post(const T& command) {
    return input().post(command);
  }

  /// Runs `count` ticks at once, with no clock, or fewer if a system stops the run. What a system throws comes out as
  /// an `Error` that names it and the tick. The world is then half way through that tick, and refuses to go on.
  void step(std::int64_t count = 1);

  /// A hash of all state: entities, resources, unread events, input, the seed and the time.
  std::uint64_t state_hash();

  /// The task graph in Graphviz's language, with the reason for each edge. Like the first tick, it throws if the
  /// systems cannot be scheduled.
  std::string graph();

  /// The instruction set in use; never `automatic`.
  Simd simd() const;

  /// The threads that run ticks.
  Jobs& jobs();

  Moment moment() const override;
  double tick_rate() const override;
  void tick(const MessageList& input) override;
  SnapshotRef publish() override;
  bool finished() const override;
  void set_tick_rate(double rate) override;
  int threads() const override;
  void set_threads(int threads) override;

 private:
  void add_routine(std::string name, detail::Routine routine, SystemOptions options, bool startup);
  void publish_type(detail::TypeId type);

  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tw
