#include "overlay/inspector/link.hpp"

namespace tw::detail {
namespace {

constexpr Duration report_period = std::chrono::milliseconds(150);

}  // namespace

std::weak_ptr<InspectorService> inspector_behind(const Frame& frame) {
  const Publication* publication = frame.snapshot ? publication_of(*frame.snapshot) : nullptr;
  return publication ? publication->inspector : std::weak_ptr<InspectorService>();
}

bool InspectorLink::receive() {
  std::shared_ptr<const InspectorReport> report = mailbox_ ? mailbox_->take() : nullptr;
  if (!report) return false;
  report_ = std::move(report);
  waiting_ = false;
  return true;
}

void InspectorLink::request(Loop& loop, const Frame& frame) {
  const std::weak_ptr<InspectorService> service = inspector_behind(frame);
  if (service.owner_before(service_) || service_.owner_before(service)) close(&loop);
  const bool is_due = !waiting_ && frame.target - requested_at_ >= report_period;
  if (mailbox_ && !is_due && view == requested_ && commands_.empty()) return;

  if (!mailbox_) mailbox_ = std::make_shared<InspectorMailbox>();
  service_ = service;
  requested_ = view;
  requested_at_ = frame.target;
  waiting_ = true;
  loop.between_ticks([&loop, service, mailbox = mailbox_, wanted = view, commands = std::exchange(commands_, {})] {
    if (const std::shared_ptr<InspectorService> alive = service.lock()) alive->serve(loop, mailbox, wanted, commands);
  });
}

void InspectorLink::close(Loop* loop) {
  // A run that fails drops its requests, so at its end the service is closed in any case.
  if (!std::exchange(mailbox_, nullptr) && loop != nullptr) return;
  const auto close_service = [service = service_] {
    if (const std::shared_ptr<InspectorService> alive = service.lock()) alive->close();
  };
  loop ? loop->between_ticks(close_service) : close_service();
}

}  // namespace tw::detail
