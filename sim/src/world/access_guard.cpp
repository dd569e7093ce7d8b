#include "world/access_guard.hpp"

#include <tickwork/runtime/error.hpp>

namespace tw::detail {

void AccessGuard::require_not_drawing() const {
  const std::thread::id drawing =
      drawing_thread_ ? drawing_thread_->load(std::memory_order_relaxed) : std::thread::id();
  if (drawing == std::thread::id() || drawing != std::this_thread::get_id()) return;
  throw Error(
      "a simulation cannot be used while its frame is drawn: read it through Stage::get and Stage::pose, and change it "
      "through Stage::post or Loop::between_ticks");
}

void AccessGuard::require_readable() const {
  require_not_drawing();
  if (phase_ != Phase::shared) return;
  throw Error(
      "the world cannot be used directly while systems run: take tw::Commands, tw::Lookup, tw::Res or tw::World&");
}

void AccessGuard::require_changeable() const {
  require_readable();
  if (phase_ != Phase::iterating) return;
  throw Error("the world cannot be changed inside `each`: collect the entities, and change them afterwards");
}

}  // namespace tw::detail
