#include "input/bindings.hpp"

#include <fmt/format.h>

#include <cmath>

#include <tickwork/runtime/error.hpp>

namespace tw {
namespace {

/// What is wrong with a binding, or an empty string if it is valid.
std::string validation_error(const Binding& binding) {
  const auto* button = std::get_if<Button>(&binding.control);
  const auto* axis = std::get_if<PadAxis>(&binding.control);
  if ((button && button->code >= Button::code_count) || (axis && *axis > PadAxis::right_trigger) || binding.pad < 0 ||
      binding.pad >= max_pads) {
    return fmt::format("a control that does not exist: pads are numbered from 0 to {}", max_pads - 1);
  }
  if (!std::isfinite(binding.scale)) return fmt::format("a scale of {}: use a finite one", binding.scale);
  if (binding.dead_zone >= 0 && binding.dead_zone < 1) return {};
  return fmt::format("a dead zone of {}: use one from 0 up to 1", binding.dead_zone);
}

}  // namespace

Bindings::Bindings() : shared_(std::make_shared<Shared>()) {}

void Bindings::bind(Action action, std::vector<Binding> controls) {
  if (action.name.empty() || action.name.size() > Action::max_name_bytes) {
    throw Error(fmt::format("'{}' cannot name an action: use 1 to {} bytes", action.name, Action::max_name_bytes));
  }
  for (const Binding& binding : controls) {
    if (const std::string fault = validation_error(binding); !fault.empty())
      throw Error(fmt::format("action '{}' cannot be bound with {}", action.name, fault));
  }

  const std::scoped_lock lock(shared_->mutex);
  auto table = std::make_shared<detail::BindingTable>(*shared_->table);
  (*table)[std::string(action.name)] = std::move(controls);
  if (table->size() > max_actions)
    throw Error(fmt::format("action '{}' is one too many: there may be {}", action.name, max_actions));
  shared_->table = std::move(table);
}

std::vector<Binding> Bindings::of(Action action) const {
  const std::shared_ptr<const detail::BindingTable> table = shared_->read();
  const auto found = table->find(action.name);
  return found == table->end() ? std::vector<Binding>() : found->second;
}

}  // namespace tw
