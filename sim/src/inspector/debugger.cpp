#include "inspector/debugger.hpp"

#include <tickwork/runtime/loop.hpp>

#include "simulation_parts.hpp"

namespace tw::detail {

std::shared_ptr<InspectorService> make_debugger(Simulation& sim, Engine& engine, Timekeeper& time) {
  return std::make_shared<Debugger>(sim, engine, time);
}

Breakpoint Debugger::add_breakpoint(const FieldWatch& watch, Breakpoints::OnHit on_hit) {
  Breakpoint handle = breakpoints_.add(make_probe(engine_.store(), watch), std::move(on_hit));
  listen_if_needed();
  return handle;
}

void Debugger::serve(Loop& loop, const std::shared_ptr<InspectorMailbox>& mailbox, const InspectorView& view,
                     std::span<const InspectorCommand> commands) {
  if (!session_) session_ = std::make_unique<Session>(Inspector(sim_), engine_, time_, loop);
  listen_if_needed();
  session_->serve(mailbox, view, commands);
  queue_work(loop);
}

/// Each slice is a request of its own, so that ticks, and in a loop of one thread frames, come between two.
void Debugger::queue_work(Loop& loop) {
  if (!session_ || !session_->has_work() || std::exchange(work_is_queued_, true)) return;
  loop.between_ticks([&loop, weak = weak_from_this()] {
    const std::shared_ptr<Debugger> self = weak.lock();
    if (!self || !std::exchange(self->work_is_queued_, false)) return;
    self->session_->work();
    self->queue_work(loop);
  });
}

void Debugger::close() {
  if (!std::exchange(session_, nullptr)) return;
  work_is_queued_ = false;
  engine_.timed() = false;
  time_.release_borrowed_history();
  listen_if_needed();
}

void Debugger::listen_if_needed() { time_.set_listener(breakpoints_.prune() || session_ ? this : nullptr); }

bool Debugger::begin_tick() {
  if (!breakpoints_.prune()) return false;
  breakpoints_.begin_tick(engine_.present());
  return true;
}

void Debugger::end_tick(bool fresh) {
  breakpoints_.end_tick(engine_.present(), time_.confirmed());
  if (session_ && fresh) session_->note_new_tick();
}

void Debugger::between_ticks() {
  breakpoints_.report();
  listen_if_needed();
}

void Debugger::note_rewrite(std::int64_t tick) {
  if (session_) session_->note_rewrite(tick);
}

}  // namespace tw::detail
