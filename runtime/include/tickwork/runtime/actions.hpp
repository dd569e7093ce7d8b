// What a player means, apart from the keys that say it:
//
//   constexpr tw::Action jump{"jump"}, turn{"turn"};
//
//   tw::Bindings bindings;
//   bindings.bind(jump, {tw::Key::space, tw::PadButton::a});
//   bindings.bind(turn, {{tw::Key::left, -1}, tw::Key::right, tw::PadAxis::left_x});
//   sim.add_actions(bindings);
//   sim.add_system("jump", [](tw::Res<const tw::Actions> actions, Body& body) { if (actions->pressed(jump)) … });
//
// Bindings stay on their machine. A tick's input holds the values that came of them, so a rewind, a replay or a peer
// gets the same whatever is bound there.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include <tickwork/runtime/input_events.hpp>
#include <tickwork/runtime/string.hpp>

namespace tw {

namespace detail {
class ActionMapper;
}

/// Names an action. It borrows the text, which saves and recordings hold.
struct Action {
  static constexpr std::size_t max_name_bytes = 56;

  constexpr explicit Action(std::string_view text) : name(text) {}

  std::string_view name;
};

/// A button or an axis that gives an action its value. A plain value, for any thread.
struct Binding {
  constexpr Binding(Button button, float times = 1) : control(button), scale(times) {}
  constexpr Binding(Key key, float times = 1) : Binding(Button(key), times) {}
  constexpr Binding(MouseButton button, float times = 1) : Binding(Button(button), times) {}
  constexpr Binding(PadButton button, float times = 1) : Binding(Button(button), times) {}
  constexpr Binding(PadAxis axis, float times = 1, float dead = 0.2F, int of_pad = 0)
      : control(axis), scale(times), dead_zone(dead), pad(of_pad) {}

  bool operator==(const Binding&) const = default;

  std::variant<Button, PadAxis> control;
  float scale = 1;      ///< What it gives when it is down or fully pushed. -1 turns it round.
  float dead_zone = 0;  ///< An axis gives 0 up to here, and then rises evenly to the end of its travel.
  int pad = 0;          ///< Of an axis. A `Button` knows its own.
};

/// What to call it in a menu, such as "Left Shift" or "Pad 2 Left Stick Up". Keys are named as on a US keyboard.
std::string name_of(const Binding& binding);

/// The controls of each action. Copies share them, so a change to one reaches all that were given it, in their next
/// tick or frame. Any thread, at any time.
class Bindings {
 public:
  static constexpr std::size_t max_actions = 256;

  Bindings();

  /// Gives `action` these controls in place of those that it had. Throws if one is out of range.
  void bind(Action action, std::vector<Binding> controls);

  std::vector<Binding> of(Action action) const;

 private:
  friend detail::ActionMapper;

  struct Shared;
  std::shared_ptr<Shared> shared_;
};

/// The message that carries a player's actions into a tick. An action that it leaves out is at rest.
struct ActionSample {
  static constexpr int full = INT16_MAX;

  struct Entry {
    String name;
    std::int16_t value = 0;  ///< In parts of `full`.
    std::uint16_t taps = 0;  ///< The presses that its change of value does not show, as each was released again.

    bool operator==(const Entry&) const = default;
    void describe_fields(Fields& field) const;
  };

  List<Entry> entries{};
  std::uint8_t serial = 0;  ///< Tells one sample with taps from the next, as a match sends only changes.

  bool operator==(const ActionSample&) const = default;
  void describe_fields(Fields& field) const;
};

/// A player's actions as of one tick, or on the display side one frame.
class Actions {
 public:
  /// From -1 to 1: the most that its controls give in one direction, less the most that they give in the other.
  float value(Action action) const;

  /// Whether its value is above 0 at the end of the tick.
  bool held(Action action) const { return value(action) > 0; }

  /// Whether it became held, or ceased to be, during the tick. A tap shorter than a tick is both, and is never held.
  bool pressed(Action action) const { return press_count(action) > 0; }
  bool released(Action action) const;
  int press_count(Action action) const;

  /// For whoever keeps it up to date: begin each tick, and then apply the samples that have come.
  void begin_tick();
  void apply(const ActionSample& sample);

  /// The sample that would change nothing.
  ActionSample as_sample() const;

  void describe_fields(Fields& field) const;

 private:
  struct State {
    String name;
    std::int16_t value = 0;
    std::uint32_t presses = 0;
    std::uint32_t releases = 0;
  };

  const State* find(std::string_view name) const;

  List<State> states_;  // By name. Only those that have a value, or have just changed.
};

}  // namespace tw
