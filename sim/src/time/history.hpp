#pragma once

#include <map>

#include "engine.hpp"
#include "time/keyframes.hpp"

namespace tw::detail {

/// The past of an engine: a keyframe every few ticks, and the input of each tick that had any. A tick in between is
/// reached by restoring the keyframe before it and running on.
class History {
 public:
  /// Ticks between keyframes, where the budget allows.
  static constexpr std::int64_t interval = 20;

  History(Engine& engine, std::size_t budget, Duration span) : engine_(engine), budget_(budget), span_(span) {}

  TickRange reach() const;
  std::size_t bytes() const { return keyframes_.bytes() + input_bytes_; }
  bool has_future() const { return reach().newest > engine_.present(); }
  const TickInput& input_of(std::int64_t tick) const;

  /// Forgets everything, and starts from the present.
  void restart();

  /// Forgets what follows the present. Each input that goes is shown to `dropped` first.
  void drop_future(FunctionRef<void(const TickInput&)> dropped);

  /// With no future: notes that the engine has just run a tick with `input`, or that its world was just changed.
  void add_tick(const TickInput& input);
  void add_edit();

  /// Runs the next tick of the future again.
  void redo();

  /// `tick` must be within reach.
  void seek(std::int64_t tick);

  /// As `Simulation::correct_input`.
  void correct(std::int64_t tick, const MessageList& messages);

 private:
  using Inputs = std::map<std::int64_t, TickInput>;

  void go_to(std::int64_t tick, std::int64_t keep_each_from);
  void lay_runway(std::int64_t tick);
  void keep_present(bool edited = false);
  void fit_budget();
  void set_input(std::int64_t tick, TickInput input);
  void erase_inputs(Inputs::iterator first, Inputs::iterator last);

  Engine& engine_;
  std::size_t budget_;
  Duration span_;
  Keyframes keyframes_;  // Empty if even one is too much for the budget.
  Inputs inputs_;
  std::size_t input_bytes_ = 0;
  std::int64_t newest_ = 0;
  TickInput no_input_;
};

}  // namespace tw::detail
