// A world and the systems that move it:
//
//   tw::Simulation sim({.tick_rate = 120});
//   sim.spawn(tw::Position{}, Velocity{1, 0, 0});
//   sim.add_system("move", [](const tw::Tick& tick, const Velocity& velocity, tw::Position& position) {
//     position += velocity * tick.dt;
//   });
//   sim.step(600);  // or tw::run(sim, viewer)
#pragma once

#include <functional>
#include <memory>
#include <string>

#include <tickwork/runtime/jobs.hpp>
#include <tickwork/runtime/ticker.hpp>
#include <tickwork/sim/file_info.hpp>
#include <tickwork/sim/loading.hpp>
#include <tickwork/sim/system.hpp>
#include <tickwork/sim/world.hpp>

namespace tw {

class Bindings;
class Inspector;
class Replica;
class Simulation;

namespace detail {

class SimulationFiles;
SimulationFiles& files_of(Simulation& sim);

}  // namespace detail

struct SimulationOptions {
  double tick_rate = 60;   ///< Ticks a second of game time.
  std::uint64_t seed = 1;  ///< For `Tick::random`.
  int threads = 0;         ///< As in `JobOptions`: 0 for all that are available.
  Simd simd = Simd::automatic;
  Duration inline_below = JobOptions{}.inline_below;  ///< As in `JobOptions`.

  bool history = false;  ///< Keep the past, for `seek` and for running backwards. See docs/time.md.
  std::size_t history_budget = std::size_t{256} << 20;  ///< The most bytes that it may hold.
  /// Where the budget is short, keyframes are thinned out so that it still reaches this far back.
  Duration history_span = std::chrono::minutes(1);

  /// Run each tick twice from the same state, and once more on each other instruction set that the processor has.
  /// Throw with the name of a system that does not do the same each time.
  bool check_repeatability = false;

  /// Marks saves and recordings, so that another app's are refused. If it is empty the names of the systems do
  /// that, and files then open only for as long as those stay the same.
  std::string app{};

  /// Told, once each, of what is allowed but most likely a mistake. If it is empty they go to standard error.
  /// It is called on whichever thread finds one, and never on two at once.
  std::function<void(std::string_view)> on_warning{};

  /// How long a save waits for background jobs with no due tick, so that they answer after a load. See `Unanswered`.
  Duration save_patience = std::chrono::seconds(5);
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

  /// The same for a named function, as `add_system<fall>("fall")`. It is then as fast as a lambda, provided that its
  /// body is in the same file or a header. One that is passed as an argument is called through a pointer instead.
  template <auto Function>
  void add_system(std::string name, SystemOptions options = {}) {
    add_system(std::move(name), detail::Named<Function>{}, std::move(options));
  }

  /// Adds a system that runs in tick 1 alone, before all others. Its commands take effect at once.
  template <class F>
  void add_startup_system(std::string name, F system) {
    add_routine(std::move(name), detail::make_system(std::move(system)), {}, true);
  }

  template <auto Function>
  void add_startup_system(std::string name) {
    add_startup_system(std::move(name), detail::Named<Function>{});
  }

  /// Puts a component or resource of the app's own in every snapshot, for the display to read.
  template <class T>
  void add_to_snapshots() {
    static_assert(detail::Storable<T>, "What is published must be made of " TICKWORK_STORABLE);
    detail::check_alignment<T>();
    publish_type(detail::type_id<T>);
  }

  /// Adds the resource `Actions`, and keeps it up to date with what is posted, by these bindings. Call it once. A game
  /// for several players calls `net::Match::add_actions` instead.
  void add_actions(const Bindings& bindings);

  /// Posts a value, which systems get as `Events<T>` in the next tick. Returns false if the queue is full.
  /// Any thread.
  template <class T>
  bool post(const T& command) {
    return input().post(command);
  }

  /// Runs `count` ticks at once, with no clock, or fewer if a system stops the run. What a system throws comes out as
  /// an `Error` that names it and the tick. The world is then half way through that tick, and refuses to go on
  /// until a `seek` or a `load`.
  void step(std::int64_t count = 1);

  /// A hash of all state: entities, resources, unread events, input, the seed and the time.
  std::uint64_t state_hash();

  /// The ticks that history holds. With none, just the present.
  TickRange reach() const override;

  /// Goes to a tick within `reach()`, by restoring an earlier state and running on with the input that each tick had.
  /// Later ticks take that input again, until new input or a change to the world starts a new future.
  void seek(std::int64_t tick) override;

  /// The input of a tick that is in history, and after its oldest.
  MessageList input_of(std::int64_t tick) const;

  /// Gives such a tick other input, and leaves the later ones theirs. If the world was past it, it goes back to the
  /// tick before: `seek` to the present once all corrections are made. The results of background jobs stay in their
  /// tick. As ticks run again, their new notices and jobs go out, and those that no longer happen are withdrawn.
  void correct_input(std::int64_t tick, const MessageList& input);

  /// How much of its budget history holds.
  std::size_t history_bytes() const;

  /// Writes the state to a file, which replaces an older one only once it is whole. `inspect_file` gives `note` back.
  void save(const std::filesystem::path& file, std::string_view note = {});

  /// Takes the state, seed and tick rate from a save. The systems and resources must have been added. Fields are
  /// matched by name, and a file that is refused changes nothing.
  void load(const std::filesystem::path& file);

  /// The same, with help for what cannot be matched. Returns what differed.
  LoadReport load(const std::filesystem::path& file, const LoadOptions& options);

  /// Writes the state, and from now on each tick's input and corrections, from a thread of its own. A failure to write
  /// is thrown by the next tick, or by `stop_recording`, and ends the recording.
  void record(const std::filesystem::path& file, std::string_view note = {});
  void stop_recording();

  /// Loads the start of a recording, or refuses one of other systems or types. Ticks then take their input from it and
  /// ignore any other, and one that comes out differently throws with the components concerned. The last one ends the
  /// run, or the `step`.
  void replay(const std::filesystem::path& file);

  /// Whether a recording has ticks left to play.
  bool replaying() const;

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
  friend Inspector;
  friend Replica;
  friend detail::SimulationFiles& detail::files_of(Simulation& sim);

  void add_routine(std::string name, detail::Routine routine, SystemOptions options, bool startup);
  void publish_type(detail::TypeId type);

  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tw
