// What netcode needs of a simulation, beside `tick`, `correct_input` and `seek`. tickwork::net is built on it, and a
// game that uses that needs none of this. <tickwork/sim.hpp> leaves it out.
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

/// A system, a resource or a type, in words that are the same under every compiler.
struct ProgramPart {
  std::string name;
  std::string detail;

  bool operator==(const ProgramPart&) const = default;
};

/// The first way in which a program differs from the one here, as a phrase. Empty if it does not.
std::string first_difference(std::span<const ProgramPart> there, std::span<const ProgramPart> here);

struct StateHashes {
  std::uint64_t total = 0;                     ///< As `Simulation::state_hash`.
  std::map<std::string, std::uint64_t> parts;  ///< By the name of a component, a resource or an event.
  std::size_t bytes = 0;                       ///< How much was read for them.
};

/// The names of the parts that are not the same in both, with commas between them.
std::string differing_parts(const std::map<std::string, std::uint64_t>& a,
                            const std::map<std::string, std::uint64_t>& b);

/// A state that no longer changes. It shares the world's memory, so it is cheap to take and must not outlive the world.
class Checkpoint {
 public:
  std::int64_t tick() const;

  /// The bytes of a save. Unless that is quick, another thread makes them, and the future's destructor waits for it.
  std::future<std::vector<std::byte>> pack() const;

 private:
  friend Replica;
  explicit Checkpoint(std::shared_ptr<const detail::Save> save) : save_(std::move(save)) {}

  std::shared_ptr<const detail::Save> save_;
};

/// A simulation, as one of several that must stay the same. It is a handle, for the thread that uses the simulation.
class Replica {
 public:
  explicit Replica(Simulation& sim) : sim_(&sim) {}

  /// What marks the app's files.
  std::string app() const;

  /// The systems in their order, the resources, and the types that those use.
  std::vector<ProgramPart> program() const;

  /// The names of the systems that take a type, as a component, a resource or an event.
  std::vector<std::string> users_of(const TypeDescription& type) const;

  StateHashes hashes() const;
  Checkpoint checkpoint() const;

  /// Loads the bytes of a save, which must have the very same types and may take at most `max_memory`. They are trusted
  /// no more than a file's, and `name` stands for them in an error.
  void load(std::string name, std::span<const std::byte> save, std::size_t max_memory) const;

  /// Says that the input up to this tick is final, and that later ticks are predictions. It may be ahead of the world.
  /// History keeps the way back to it, whatever the budget, and a recording plays only as far. This holds until a load
  /// or `drop_predictions`.
  void confirm(std::int64_t tick) const;

  /// Goes back to the confirmed tick, if the world is past it, and forgets the future. From then on, all ticks are
  /// final.
  void drop_predictions() const;

  /// Has a notice of this type leave a predicted tick only once that is confirmed. It is then never withdrawn.
  template <class Notice>
  void hold_until_confirmed() const {
    hold(detail::type_id<Notice>);
  }

  /// Has snapshots ease out the jumps in position and rotation that `correct_input` causes, so that a twentieth is left
  /// after `duration`. What was spawned or teleported in the corrected ticks still jumps. Zero turns it off.
  void smooth_corrections(Duration duration) const;

 private:
  void hold(detail::TypeId notice) const;

  Simulation* sim_;
};

namespace detail {
std::vector<std::byte> to_bytes(Message value);
void from_bytes(std::span<const std::byte> bytes, TypeId type, void* value);
}  // namespace detail

/// A value as a file holds it: with no padding, and the same under every compiler. Any thread.
template <class T>
std::vector<std::byte> to_bytes(const T& value) {
  return detail::to_bytes(Message::of(value));
}

/// The reverse, for bytes that are not trusted. Throws unless they are one whole T within its declared limits.
template <class T>
T from_bytes(std::span<const std::byte> bytes) {
  static_assert(detail::Storable<T>, "A value must be made of " TICKWORK_STORABLE);
  T value{};
  detail::from_bytes(bytes, detail::type_id<T>, &value);
  return value;
}

}  // namespace tw
