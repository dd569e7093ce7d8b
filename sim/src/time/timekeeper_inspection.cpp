// The history that an inspector can use, which it may have to borrow.
#include "time/timekeeper.hpp"

namespace tw::detail {
namespace {

bool holds_a_pointer(const TypeDescription& type) {
  if (type.kind == TypeKind::array || type.kind == TypeKind::optional) return holds_a_pointer(*type.element);
  return (type.kind == TypeKind::opaque && type.name.ends_with('*')) ||
         std::ranges::any_of(type.fields, [](const FieldDescription& field) { return holds_a_pointer(*field.type); });
}

}  // namespace

const History* Timekeeper::usable_history() const {
  return history_ && !history_->keyframes().empty() && count_parts() == parts_ ? history_.get() : nullptr;
}

TickRange Timekeeper::settled_reach() const {
  if (!usable_history()) return {engine_.present(), engine_.present()};
  const auto [oldest, newest] = reach();
  return {oldest, std::clamp(outputs_.last_settled(), engine_.present(), newest)};
}

std::string Timekeeper::why_not_to_borrow() const {
  if (const std::string obstacle = engine_.obstacle_to_capture(); !obstacle.empty()) return "History " + obstacle + '.';
  const auto doubt = [](const std::string& what) {
    return "History is off, and " + what + ". If a rewind does no harm, set SimulationOptions::history.";
  };
  for (const System& system : engine_.schedule().systems()) {
    if (system.options().serial)
      return doubt("the serial system '" + printable(system.name()) + "' changes something outside the world");
  }
  for (const Resource& resource : engine_.store().resources.all()) {
    if (resource.is_saved() && !resource.save && holds_a_pointer(resource.type->description()))
      return doubt("the resource " + printable(resource.type->name()) + " points to something outside the world");
  }
  return outputs_.confirmed() ? "This match keeps no history: set SimulationOptions::history." : "";
}

void Timekeeper::borrow_history() {
  if (history_ || engine_.failed() || !why_not_to_borrow().empty()) return;
  sync_edits();
  history_ = std::make_unique<History>(engine_, history_budget_, history_span_);
  history_is_borrowed_ = true;
  outputs_.set_log(&history_->log());
  history_->restart();
  watch_for_edits();
}

void Timekeeper::release_borrowed_history() {
  if (!std::exchange(history_is_borrowed_, false)) return;
  start_new_future();
  outputs_.set_log(nullptr);
  history_.reset();
}

}  // namespace tw::detail
