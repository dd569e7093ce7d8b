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
  double tick_rate = 60;   ///< Ticks per second of game time.
  std::uint64_t seed = 1;  ///< The seed of `Tick::random`.
  int threads = 0;         ///< As in `JobOptions`: 0 for all that are available.
  Simd simd = Simd::automatic;
  Duration inline_below = JobOptions{}.inline_below;  ///< As in `JobOptions`.

  bool history = false;  ///< Keep the past, for `seek` and for running backwards. See docs/time.md.
  std::size_t history_budget = std::size_t{256} << 20;  ///< The most bytes that history may hold.
  /// If the budget runs short, keyframes are thinned out so that history still reaches this far back.
  Duration history_span = std::chrono::minutes(1);

  /// Check determinism: run each tick twice from the same state, and once more on each other instruction set that the
  /// processor has. The tick throws with the name of any system whose results differ.
  bool check_repeatability = false;

  /// A name that marks saves and recordings, so that another app's files are refused. If it is empty, the names of the
  /// systems are used instead, and files then open only for as long as those names stay the same.
  std::string app{};

  /// Called once for each warning about something that is allowed but is most likely a mistake. If it is empty,
  /// warnings go to standard error. It is called on whichever thread finds the mistake, and never on two threads at
  /// once.
  std::function<void(std::string_view)> on_warning{};

  /// How long a save waits for background jobs with no due tick, so that their results arrive after a load. See
  /// `Unanswered`.
  Duration save_job_timeout = std::chrono::seconds(5);
};

/// A world, its systems and its timeline. One thread at a time may use a simulation, and during a run that is the
/// loop's thread. Only `post` may be called from any thread.
class Simulation final : public World, public Ticker {
 public:
  explicit Simulation(const SimulationOptions& options = {});
  ~Simulation() override;

  /// Adds a system under a unique name. A system that takes components is called for each entity that has them, on all
  /// threads. Any other is called once a tick. Its parameters say what it reads and writes, and systems that conflict
  /// run in the order in which they were added. docs/systems.md lists the parameters.
  template <class F>
  void add_system(std::string name, F system, SystemOptions options = {}) {
    add_routine(std::move(name), detail::make_system(std::move(system)), std::move(options), false);
  }

  /// Adds a named function as a system, as in `add_system<fall>("fall")`. It is then as fast as a lambda, provided that
  /// its body is in the same file or in a header. A function that is passed as an argument is called through a pointer
  /// instead.
  template <auto Function>
  void add_system(std::string name, SystemOptions options = {}) {
    add_system(std::move(name), detail::Named<Function>{}, std::move(options));
  }

  /// Adds a system that runs only in tick 1, before all others. Its commands take effect at once.
  template <class F>
  void add_startup_system(std::string name, F system) {
    add_routine(std::move(name), detail::make_system(std::move(system)), {}, true);
  }

  template <auto Function>
  void add_startup_system(std::string name) {
    add_startup_system(std::move(name), detail::Named<Function>{});
  }

  /// Puts a component or resource of the app's own in every snapshot, for the display to read.
  template <class T, class... More>
  void add_to_snapshots() {
    static_assert(detail::Storable<T>, "What is published must be made of " TICKWORK_STORABLE);
    detail::check_alignment<T>();
    publish_type(detail::type_id<T>);
    (add_to_snapshots<More>(), ...);
  }

  /// Adds the resource `Actions`, and updates it from posted input through these bindings. Call it once. A game for
  /// several players calls `net::Match::add_actions` instead.
  void add_actions(const Bindings& bindings);

  /// Posts a value, which systems get as `Events<T>` in the next tick. Returns false if the queue is full.
  /// Any thread.
  template <class T>
  bool post(const T& command) {
    return input().post(command);
  }

  /// Runs `count` ticks at once, with no clock, or fewer if a system stops the run. What a system throws comes out as
  /// an `Error` that names it and the tick. The world is then left half way through that tick, and cannot be stepped
  /// until a `seek` or a `load`.
  void step(std::int64_t count = 1);

  /// A hash of all state: entities, resources, unread events, input, the seed and the time.
  std::uint64_t state_hash();

  /// The range of ticks that history holds. With no history, it is just the present tick.
  TickRange reach() const override;

  /// Goes to a tick within `reach()`, by restoring an earlier state and resimulating with the input that each tick had.
  /// Later ticks reuse their old input too, until new input or a change to the world starts a new future.
  void seek(std::int64_t tick) override;

  /// Returns the input of a tick, which must be in history and later than the oldest tick there.
  MessageList input_of(std::int64_t tick) const;

  /// Rollback: replaces the input of a tick that `input_of` accepts. Later ticks keep their input. If the world has
  /// already run that tick, it goes back to the tick before, so `seek` to the present once all corrections are made.
  /// The results of background jobs stay in their tick. As ticks run again, new notices and jobs go out, and those that
  /// no longer happen are withdrawn.
  void correct_input(std::int64_t tick, const MessageList& input);

  /// How many bytes of its budget history is using.
  std::size_t history_bytes() const;

  /// Writes the state to a file, which replaces an older one only once it is complete. `inspect_file` gives `note`
  /// back.
  void save(const std::filesystem::path& file, std::string_view note = {});

  /// Takes the state, seed and tick rate from a save. The systems and resources must have been added. Fields are
  /// matched by name, and a file that is refused changes nothing.
  void load(const std::filesystem::path& file);

  /// Loads a save, with conversions for what cannot be matched by name. Returns how the save differed from the program.
  LoadReport load(const std::filesystem::path& file, const LoadOptions& options);

  /// Starts a recording. It writes the state, and from then on each tick's input and corrections, on a background
  /// thread. A failure to write ends the recording, and is thrown by the next tick or by `stop_recording`.
  void record(const std::filesystem::path& file, std::string_view note = {});

  /// Finishes the recording, if there is one.
  void stop_recording();

  /// Loads the start of a recording, or refuses it if it was made with different systems or types. Ticks then take
  /// their input from the recording and ignore any other input. A tick that desyncs throws with the names of the
  /// components that differ. The last recorded tick ends the run, or the `step`.
  void replay(const std::filesystem::path& file);

  /// Whether a recording has ticks left to play.
  bool replaying() const;

  /// Starts a replay for a viewer with a timeline. Unlike `replay`, it lasts until `close_replay` or a load, and its
  /// last tick does not end the run: a loop waits there, and `step` stops there. A recorded tick that desyncs or
  /// throws as it is first played closes the replay.
  void open_replay(const std::filesystem::path& file);

  /// Ends any replay at the present tick, from which the game can be played on. History drops the later ticks.
  void close_replay();

  /// Where an open replay is, or nothing if none is open.
  std::optional<ReplayProgress> replay_progress() const override;

  /// Goes to the state after `played` ticks of the open replay, clamped to its length. It uses history where that
  /// reaches, and otherwise plays the ticks on the way, from the start of the file if it must. It stops playing them
  /// once `is_cancelled` returns true, and does nothing if no replay is open.
  void seek_replay(std::int64_t played, const std::function<bool()>& is_cancelled) override;
  void seek_replay(std::int64_t played) { seek_replay(played, {}); }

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
