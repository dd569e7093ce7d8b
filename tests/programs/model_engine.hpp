// The model's tick: a function from one state and one input to the next state, which runs one system at a time.
#pragma once

#include <functional>
#include <string>
#include <variant>

#include "programs/model_world.hpp"

namespace tw::test::model {

struct Posted {
  std::variant<Order, Answer, bool> value;  ///< A bool is the space key.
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

using Inbox = std::tuple<std::vector<Hit>, std::vector<Order>, std::vector<Answer>>;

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
  int serial_number = 0;  ///< States that have the same one are equal, so Tickwork must give them one hash.
};

/// What one system sees and leaves in one tick.
struct Frame {
  State& state;
  Effects& effects;
  Tick tick;
  Trail& trail;
  Inbox received{};
  std::vector<Hit> sent{};
  std::vector<std::function<void()>> commands{};
};

struct Options {
  int every = 1;
  std::function<bool(Frame&)> when{};
  std::vector<std::string> after{};
  std::vector<std::string> before{};
  bool serial = false;
};

struct System {
  std::string name;
  std::function<void(Frame&)> run;
  Options options;
  bool takes_world = false;
  bool startup = false;
};

class Engine {
 public:
  void add(System system) { systems_.push_back(std::move(system)); }

  Effects run_tick(State& state, const TickInput& input) const;

 private:
  std::vector<const System*> in_order() const;
  void deliver(State& state, const auto& event) const;

  std::vector<System> systems_;
};

}  // namespace tw::test::model
