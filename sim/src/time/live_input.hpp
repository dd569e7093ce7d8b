#pragma once

#include <tickwork/runtime/detail/action_mapper.hpp>

#include "input_reader.hpp"
#include "time/tick_input.hpp"
#include "world/field_edit.hpp"

namespace tw::detail {

/// Makes the input of a new tick out of what the app has posted and set.
class LiveInput {
 public:
  /// Zero unless the next tick is to change it.
  double wanted_rate = 0;

  /// For the next tick.
  std::vector<FieldEdit> edits;

  /// Forgets the rate and the edits, as a tick whose input is settled elsewhere must.
  void drop_wishes() {
    wanted_rate = 0;
    edits.clear();
  }

  /// Whether `posted`, the rate and the edits would make the next tick differ from one that history has.
  bool has_news(const MessageList& posted) const { return !posted.empty() || wanted_rate != 0 || !edits.empty(); }

  /// `controls` are as the engine has them. With `resync`, buttons that a jump in time has left held or free are first
  /// set as they really are. The result is good until the next call.
  TickInput& gather(const MessageList& posted, const Input& controls, bool resync);

  /// Call it with all that is posted, whatever becomes of it.
  void track(const MessageList& posted) { reader_.advance(real_controls_, posted); }
  void note_jump() { jumped_ = true; }

  /// Has each new tick's input say what has become of the actions. Call `map_actions` with all that is posted, before
  /// `gather`.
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
  bool actions_changed_ = false;  // Likewise.
};

}  // namespace tw::detail
