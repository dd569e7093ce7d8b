#pragma once

#include <array>
#include <bitset>
#include <map>
#include <string>

#include <tickwork/runtime/actions.hpp>
#include <tickwork/runtime/message.hpp>

namespace tw::detail {

using BindingTable = std::map<std::string, std::vector<Binding>, std::less<>>;

/// Tracks one machine's buttons and axes, and computes its actions from them. One thread at a time.
class ActionMapper {
 public:
  explicit ActionMapper(Bindings bindings) : bindings_(std::move(bindings)) {}

  /// Advances by one tick or frame, in which `messages` arrived. Returns whether a control or a binding changed.
  bool advance(const MessageList& messages);

  const ActionSample& sample() const { return sample_; }

 private:
  struct ActionState {
    bool was_held = false;  ///< As of the last sample.
    std::int16_t value = 0;
    int presses = 0;  ///< Since the last sample.
  };

  bool refresh_table();
  bool apply_event(Message message);
  float value_of(const Binding& binding) const;
  void evaluate();
  void take_sample();

  Bindings bindings_;
  std::shared_ptr<const BindingTable> table_;
  std::bitset<Button::code_count> held_;
  std::array<std::array<float, static_cast<std::size_t>(PadAxis::right_trigger) + 1>, max_pads> axes_{};
  std::map<std::string, ActionState> action_states_;
  ActionSample sample_;
};

}  // namespace tw::detail
