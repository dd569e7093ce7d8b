#pragma once

#include "inspector/breakpoints.hpp"
#include "inspector/session.hpp"

namespace tw::detail {

/// What a simulation keeps for its inspectors: the breakpoints, and the session of the overlay's window. While it has
/// neither, the timekeeper does not call it.
class Debugger final : public InspectorService, public TimeListener, public std::enable_shared_from_this<Debugger> {
 public:
  Debugger(Simulation& sim, Engine& engine, Timekeeper& time) : sim_(sim), engine_(engine), time_(time) {}
  Debugger(const Debugger&) = delete;
  Debugger& operator=(const Debugger&) = delete;
  ~Debugger() override { time_.set_listener(nullptr); }

  Engine& engine() const { return engine_; }
  Timekeeper& time() const { return time_; }

  Breakpoint add_breakpoint(const FieldWatch& watch, Breakpoints::OnHit on_hit);

  void serve(Loop& loop, const std::shared_ptr<InspectorMailbox>& mailbox, const InspectorView& view,
             std::span<const InspectorCommand> commands) override;
  void close() override;

  bool begin_tick() override;
  void after_step(const StepDone& step) override { breakpoints_.after_step(step); }
  void end_tick(bool fresh) override;
  void between_ticks() override;
  void note_jump() override { breakpoints_.note_jump(); }
  void note_rewrite(std::int64_t tick) override;

 private:
  void listen_if_needed();
  void queue_work(Loop& loop);

  Simulation& sim_;
  Engine& engine_;
  Timekeeper& time_;
  Breakpoints breakpoints_;
  std::unique_ptr<Session> session_;
  bool work_is_queued_ = false;
};

}  // namespace tw::detail
