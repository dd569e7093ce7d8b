#pragma once

#include <tickwork/runtime/detail/action_mapper.hpp>

#include "input_reader.hpp"
#include "time/tick_input.hpp"
#include "world/field_edit.hpp"

namespace tw::detail {

/// Makes the input of a new tick out of what the app has posted and set.
class LiveInput {
 public:
  /// The tick rate that the next tick is to change to, or zero.
  double requested_rate = 0;

  /// The inspector's edits for the next tick.
  std::vector<FieldEdit> edits;

  /// Forgets the requested rate and the edits. A tick whose input comes from elsewhere must do this.
  void drop_requests() {
    requested_rate = 0;
    edits.clear();
  }

  /// Whether `posted`, the rate and the edits would make the next tick differ from one that history has.
  bool has_new_input(const MessageList& posted) const {
    return !posted.empty() || requested_rate != 0 || !edits.empty();
  }

  /// Builds the input of a new tick. `controls` is the engine's current `Input`. With `resync`, buttons that a jump in
  /// time has left in the wrong state are first set to their real state. The result is valid until the next call.
  TickInput& gather(const MessageList& posted, const Input& controls, bool resync);

  /// Tracks the real state of the controls. Call it with everything that is posted, even if no tick uses that.
  void track(const MessageList& posted) { reader_.advance(real_controls_, posted); }
  void note_jump() { jumped_ = true; }

  /// Makes the input of new ticks carry the state of the actions. Call `map_actions` with everything that is posted,
  /// before `gather`.
  void add_actions(const Bindings& bindings) { mapper_.emplace(bindings); }
  void map_actions(const MessageList& posted) {
    actions_changed_ = (mapper_ && mapper_->advance(posted)) || actions_changed_;
  }

 private:
  TickInput input_;
  Input real_controls_;
  InputReader reader_;
  bool jumped_ = false;  // Since the last new tick.
  std::optional<ActionMapper> mapper_;
  bool actions_changed_ = false;  // Since the last new tick.
};

}  // namespace tw::detail
