#pragma once

#include <tickwork/runtime/detail/inspector_service.hpp>
#include <tickwork/runtime/loop.hpp>

namespace tw::detail {

/// The inspector window's connection to a simulation. It sends the view and commands to the ticking thread, and holds
/// the latest report. The drawing thread.
class InspectorLink {
 public:
  InspectorView view;

  const InspectorReport& report() const { return *report_; }
  void send(InspectorCommand command) { commands_.push_back(std::move(command)); }

  /// Returns whether a report has come.
  bool receive();

  /// Requests a report if the view has changed, commands are waiting, or the last report is old. The simulation is
  /// found through `frame`.
  void request(Loop& loop, const Frame& frame);

  /// Makes the simulation release all that it keeps for the window. If `loop` is null, no tick may be running.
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

/// Returns the inspector of the simulation that published the frame's snapshot. The pointer is expired if there is
/// none.
std::weak_ptr<InspectorService> inspector_behind(const Frame& frame);

}  // namespace tw::detail
