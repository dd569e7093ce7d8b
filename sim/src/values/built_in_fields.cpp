// Files hold these names.
#include <tickwork/sim/input.hpp>
#include <tickwork/sim/timer.hpp>

namespace tw {

void Random::describe_fields(Fields& field) const { field("state", state_); }
void Lifetime::describe_fields(Fields& field) const { field("end", end_); }

void Timer::describe_fields(Fields& field) const {
  field("next", next_);
  field("period", period_).range(0, Duration::max().count());
}

void Input::describe_fields(Fields& field) const {
  field("buttons", buttons_)("axes", axes_)("mouse", mouse_)("wheel", wheel_);
}

namespace detail {
TICKWORK_DESCRIPTION(Input);
TICKWORK_DESCRIPTION(Timer);
TICKWORK_DESCRIPTION(Lifetime);
}  // namespace detail

}  // namespace tw
