#pragma once

#include <tickwork/runtime.hpp>

namespace asteroids {

inline constexpr tw::Action left{"Turn left"}, right{"Turn right"}, thrust{"Thrust"}, shoot{"Fire"}, start{"Launch"};

// Only the display looks at these two.
inline constexpr tw::Action rewind{"Rewind"}, menu{"Menu"};

inline tw::Bindings usual_bindings() {
  tw::Bindings bindings;
  bindings.bind(left, {tw::Key::left, {tw::PadAxis::left_x, -1}});
  bindings.bind(right, {tw::Key::right, tw::PadAxis::left_x});
  bindings.bind(thrust, {tw::Key::up, tw::PadAxis::right_trigger});
  bindings.bind(shoot, {tw::Key::space, tw::PadButton::a});
  bindings.bind(start, {tw::Key::enter, tw::PadButton::y});
  bindings.bind(rewind, {tw::Key::r, tw::PadButton::left_bumper});
  bindings.bind(menu, {tw::Key::escape, tw::PadButton::start});
  return bindings;
}

}  // namespace asteroids
