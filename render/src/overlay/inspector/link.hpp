#pragma once

#include <tickwork/runtime/detail/inspector_service.hpp>
#include <tickwork/runtime/loop.hpp>

namespace tw::detail {

/// The window's end of the way to a simulation. It sends the view and commands to the ticking thread, and holds the
/// latest report. The drawing thread.
class InspectorLink {
 public:
  InspectorView view;

  const InspectorReport& report() const { return *report_; }
  void send(InspectorCommand command) { commands_.push_back(std::move(command)); }

  /// Returns whether a report has come.
  bool receive();

  /// Asks for a report, if the view has changed, there are commands or the last is old. `frame` leads to the
  /// simulation.
  void request(Loop& loop, const Frame& frame);

  /// Has the simulation let go of all that it keeps for the window. With no loop, no tick may be running.
  void close(Loop* loop);

 private:
  std::weak_ptr<InspectorService> service_;
  std::shared_ptr<InspectorMailbox> mailbox_;  // Null while it is closed.
  std::shared_ptr<const InspectorReport> report_ = std::make_shared<InspectorReport>();
  std::vector<InspectorCommand> commands_;
  InspectorView requested_;
  Duration requested_at_{};
  bool waiting_ = false;
};

/// Expired unless a simulation that has an inspector published the frame's snapshot.
std::weak_ptr<InspectorService> inspector_behind(const Frame& frame);

}  // namespace tw::detail
