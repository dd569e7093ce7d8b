#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/detail/access_guard.hpp>

namespace tw::detail {

void AccessGuard::refuse_drawing_thread() const {
  if (drawing_thread_->load(std::memory_order_relaxed) != std::this_thread::get_id()) return;
  throw Error(
      "a simulation cannot be used while its frame is drawn: read it through Stage::get and Stage::pose, and change it "
      "through Stage::post or Loop::between_ticks");
}

void AccessGuard::refuse_phase() const {
  if (phase_ == Phase::shared) {
    throw Error(
        "the world cannot be used directly while systems run: take tw::Commands, tw::Lookup, tw::Res or tw::World&");
  }
  if (phase_ == Phase::spawning)
    throw Error("the world cannot be used inside the function of `spawn_many`: copy what it needs beforehand");
  throw Error(
      "the world cannot be changed inside `each` or `step_through`: collect the entities, and change them afterwards");
}

}  // namespace tw::detail
