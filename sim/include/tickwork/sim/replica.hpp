// What netcode needs from a simulation, besides `tick`, `correct_input` and `seek`. tickwork::net is built on this API,
// so a game that uses tickwork::net needs none of it. <tickwork/sim.hpp> does not include this header.
#pragma once

#include <future>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tickwork/sim/simulation.hpp>

namespace tw {

namespace detail {
struct Save;
}

/// Describes a system, a resource or a type, in text that is the same under every compiler.
struct ProgramPart {
  std::string name;
  std::string detail;

  bool operator==(const ProgramPart&) const = default;
};

/// Returns a phrase that describes the first difference between another program (`there`) and this one (`here`), or an
/// empty string if there is none.
std::string program_difference(std::span<const ProgramPart> there, std::span<const ProgramPart> here);

/// The hash of a state and of each of its parts, for finding where a desync lies.
struct StateHashes {
  std::uint64_t total = 0;                     ///< The same as `Simulation::state_hash`.
  std::map<std::string, std::uint64_t> parts;  ///< By the name of a component, a resource or an event.
  std::size_t bytes = 0;                       ///< How many bytes were hashed.
};

/// Returns the names of the parts whose hashes differ, separated by commas.
std::string differing_hashes(const std::map<std::string, std::uint64_t>& a,
                             const std::map<std::string, std::uint64_t>& b);

/// An immutable copy of a simulation's state. It shares the world's memory, so it is cheap to take and must not outlive
/// the world.
class Checkpoint {
 public:
  std::int64_t tick() const;

  /// Serialises the state as the bytes of a save. Unless that is quick, another thread does it, and the future's
  /// destructor waits for that thread.
  std::future<std::vector<std::byte>> pack() const;

 private:
  friend Replica;
  explicit Checkpoint(std::shared_ptr<const detail::Save> save) : save_(std::move(save)) {}

  std::shared_ptr<const detail::Save> save_;
};

/// A handle to a simulation that must stay in sync with others. Use it from the thread that uses the simulation.
class Replica {
 public:
  explicit Replica(Simulation& sim) : sim_(&sim) {}

  /// The name that marks the app's files.
  std::string app() const;

  /// Lists the systems in their order, the resources, and the types that they use.
  std::vector<ProgramPart> program() const;

  /// The names of the systems that take a type, as a component, a resource or an event.
  std::vector<std::string> users_of(const TypeDescription& type) const;

  /// Hashes the present state.
  StateHashes hashes() const;

  /// Captures the present state.
  Checkpoint checkpoint() const;

  /// Loads the bytes of a save, which must have exactly the program's types and may take at most `max_memory`. The
  /// bytes are validated as a file's are, and error messages refer to them as `name`.
  void load(std::string name, std::span<const std::byte> save, std::size_t max_memory) const;

  /// Declares that the input up to `tick` is final, and that later ticks are predictions. `tick` may be ahead of the
  /// world. History keeps what it needs to roll back to that tick, whatever the budget, and a recording plays only up
  /// to it. This holds until a load or `drop_predictions`.
  void confirm(std::int64_t tick) const;

  /// Rolls back to the confirmed tick, if the world is past it, and discards the future. From then on, all ticks are
  /// final.
  void drop_predictions() const;

  /// Holds back notices of this type from a predicted tick until that tick is confirmed, so that they are never
  /// withdrawn.
  template <class Notice>
  void hold_until_confirmed() const {
    hold(detail::type_id<Notice>);
  }

  /// Makes snapshots ease out the jumps in position and rotation that `correct_input` causes, so that a twentieth of
  /// the error is left after `duration`. Entities that were spawned or teleported in the corrected ticks still jump.
  /// Zero turns smoothing off.
  void smooth_corrections(Duration duration) const;

 private:
  void hold(detail::TypeId notice) const;

  Simulation* sim_;
};

namespace detail {
std::vector<std::byte> to_bytes(Message value);
void from_bytes(std::span<const std::byte> bytes, TypeId type, void* value);
}  // namespace detail

/// Serialises a value as a file holds it: with no padding, and the same under every compiler. Any thread.
template <class T>
std::vector<std::byte> to_bytes(const T& value) {
  return detail::to_bytes(Message::of(value));
}

/// Deserialises bytes that are not trusted. Throws unless they are exactly one T that is within its declared limits.
template <class T>
T from_bytes(std::span<const std::byte> bytes) {
  static_assert(detail::Storable<T>, "A value must be made of " TICKWORK_STORABLE);
  T value{};
  detail::from_bytes(bytes, detail::type_id<T>, &value);
  return value;
}

}  // namespace tw
