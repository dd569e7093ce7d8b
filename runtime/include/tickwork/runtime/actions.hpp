// Input actions, which separate what a player means from the keys and buttons that are bound to it:
//
//   constexpr tw::Action jump{"jump"}, turn{"turn"};
//
//   tw::Bindings bindings;
//   bindings.bind(jump, {tw::Key::space, tw::PadButton::a});
//   bindings.bind(turn, {{tw::Key::left, -1}, tw::Key::right, tw::PadAxis::left_x});
//   sim.add_actions(bindings);
//   sim.add_system("jump", [](tw::Res<const tw::Actions> actions, Body& body) { if (actions->pressed(jump)) … });
//
// Bindings stay on their own machine. A tick's input holds the action values that they produced, so a rewind, a replay
// or a peer gets the same values whatever its own bindings are.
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

/// The name of an action. It borrows the text. Saves and recordings store that name.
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
  float scale = 1;      ///< The action's value when the control is down or fully pushed. -1 inverts it.
  float dead_zone = 0;  ///< An axis gives 0 up to this deflection, and then rises linearly to the end of its travel.
  int pad = 0;          ///< The gamepad that an axis belongs to. A `Button` carries its own pad number.
};

/// The control's name for a menu, such as "Left Shift" or "Pad 2 Left Stick Up". Keys are named as on a US keyboard.
std::string name_of(const Binding& binding);

/// The controls that are bound to each action. Copies share one table, so a change reaches everything that was given a
/// copy, in its next tick or frame. Any thread, at any time.
class Bindings {
 public:
  static constexpr std::size_t max_actions = 256;

  Bindings();

  /// Replaces the controls of `action`. Throws if a control is out of range.
  void bind(Action action, std::vector<Binding> controls);

  /// The controls that are bound to `action`.
  std::vector<Binding> of(Action action) const;

 private:
  friend detail::ActionMapper;

  struct Shared;
  std::shared_ptr<Shared> shared_;
};

/// The message that carries a player's actions into a tick. An action with no entry has the value 0.
struct ActionSample {
  static constexpr int full = INT16_MAX;

  struct Entry {
    String name;
    std::int16_t value = 0;  ///< In fixed point, where `full` is 1.
    std::uint16_t taps = 0;  ///< Presses that were released again, and so do not show as a change of `value`.

    bool operator==(const Entry&) const = default;
    void describe_fields(Fields& field) const;
  };

  List<Entry> entries{};
  std::uint8_t serial = 0;  ///< Distinguishes consecutive samples with taps, because a match sends only changes.

  bool operator==(const ActionSample&) const = default;
  void describe_fields(Fields& field) const;
};

/// The state of a player's actions in one tick or, on the display side, in one frame.
class Actions {
 public:
  /// The action's value, from -1 to 1: the strongest positive input of its controls plus the strongest negative one.
  float value(Action action) const;

  /// Whether the action's value is above 0 at the end of the tick.
  bool held(Action action) const { return value(action) > 0; }

  /// Whether the action was pressed, or released, during the tick. A tap shorter than a tick counts as both, and is
  /// never `held`.
  bool pressed(Action action) const { return press_count(action) > 0; }
  bool released(Action action) const;
  int press_count(Action action) const;

  /// For the code that updates this object: call `begin_tick` once a tick, and then `apply` each sample that arrived.
  void begin_tick();
  void apply(const ActionSample& sample);

  /// A sample of the current values. Applying it would change nothing.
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

  List<State> states_;  // Sorted by name. Holds only the actions that have a value or have just changed.
};

}  // namespace tw
