#pragma once

#include <vector>

#include "schedule/command_queue.hpp"

namespace tw::detail {

/// The events of one type that wait for one system.
using Inbox = Values;

/// Carries events from systems to systems, which it knows by their positions in the schedule's order.
///
/// A sender only fills its own queue, so senders need not wait for each other. A reader fetches from the senders before
/// it when its turn comes, and gets the rest at the end of the tick.
class EventBus {
 public:
  /// Call both in the order of positions.
  void add_sender(std::size_t position, TypeId event, CommandQueue& queue);
  void add_reader(std::size_t position, TypeId event, Inbox& inbox);

  /// Puts an event from outside in the inboxes of its readers. Returns false if it has none.
  bool post(Message event);

  void begin_tick();

  /// Fills the inboxes of one system, once the senders before it have finished. Several systems may fetch at once.
  void fetch(std::size_t position);

  /// Fills all inboxes from the senders before `position`. No system may be running.
  void deliver_before(std::size_t position);

  void end_tick();

 private:
  struct Sender {
    std::size_t position;
    TypeId event;
    CommandQueue* queue;
  };
  struct Reader {
    std::size_t position;
    TypeId event;
    Inbox* inbox;
    std::size_t next_sender = 0;  // The first sender that it has not read from in this tick.
  };

  void deliver(Reader& reader, std::size_t before) const;

  std::vector<Sender> senders_;
  std::vector<Reader> readers_;
};

}  // namespace tw::detail
