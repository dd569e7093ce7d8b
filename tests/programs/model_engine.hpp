// The model's tick: a function from one state and one input to the next state, which runs one system at a time.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <variant>

#include <tickwork/runtime/inspection.hpp>

#include "programs/model_world.hpp"

namespace tw::test::model {

/// An inspector's edit of an entity's `Bag.items[0]`.
struct FieldEdit {
  Entity entity;
  std::uint32_t value = 0;

  bool operator==(const FieldEdit&) const = default;
};

struct Posted {
  std::variant<Order, Answer, bool, FieldEdit> value;  ///< A bool is the space key.
  bool from_a_job = false;

  bool operator==(const Posted&) const = default;
};

struct TickInput {
  double rate = 0;
  std::vector<Posted> messages{};
};

struct Effects {
  std::vector<Sound> sounds;
  std::vector<Answer> questions;
  bool stop = false;
};

template <class... Events>
using Vectors = std::tuple<std::vector<Events>...>;
using Inbox = Vectors<Hit, Birth, Order, Answer, Parcel, Added<Position>, Removed<Position>, Changed<Position>,
                      Added<Bag>, Removed<Bag>, Changed<Bag>>;

/// Each value as a system last knew it.
template <class T>
using Known = std::map<Entity, T>;

struct Input {
  bool space = false;
  bool held(Key /*the only one*/) const { return space; }
};

struct State {
  Moment moment{};
  double rate = 60;
  World world{};
  Input input{};
  std::map<std::string, Inbox> inboxes{};
  std::map<std::string, ForWatched<Known>> known{};
  std::vector<std::pair<std::int64_t, Parcel>> due{};
  int serial_number = 0;  ///< States that have the same one are equal, so Tickwork must give them one hash.
};

/// Where spawns will put the entities whose ids were asked for. Until then, the nth has the id {n, 0xFFFF'FFFF}.
struct ProvisionalIds {
  static constexpr std::uint32_t generation = UINT32_MAX;

  Entity real(Entity id) const { return id.generation == generation ? *places.at(id.index) : id; }

  std::vector<std::shared_ptr<Entity>> places;
};

/// What one system sees and leaves in one tick.
struct Frame {
  State& state;
  Effects& effects;
  Tick tick;
  Trail& trail;
  ProvisionalIds& provisional;
  Inbox received{};
  Vectors<Hit, Birth> sent{};
  std::vector<std::function<void()>> commands{};
  std::string system{};
};

struct Options {
  int every = 1;
  std::function<bool(Frame&)> when{};
  std::vector<std::string> after{};
  std::vector<std::string> before{};
  bool serial = false;
  bool first = false;
};

struct System {
  std::string name;
  std::function<void(Frame&)> run;
  Options options;
  bool takes_world = false;
  bool startup = false;
  bool reacts = false;
};

class Engine {
 public:
  void add(System system) { systems_.push_back(std::move(system)); }

  using Observer = std::function<void(const TickStep&, World&)>;
  Effects run_tick(
      State& state, const TickInput& input, const Observer& observe = [](const TickStep&, World&) {}) const;

 private:
  std::vector<const System*> in_order() const;
  void deliver(State& state, const auto& event) const;
  template <class T>
  void deliver_reactions(State& state) const;
  void deliver_parcels(State& state) const;
  static void replace_provisional_ids(State& state, ProvisionalIds& provisional);

  std::vector<System> systems_;
};

}  // namespace tw::test::model
