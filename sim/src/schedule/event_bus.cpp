#include "schedule/event_bus.hpp"

#include <tickwork/sim/parameters.hpp>

namespace tw::detail {
namespace {

void append_sent(const CommandBuffer& buffer, Inbox& inbox) {
  const TypeId type = inbox.type();
  if (!type->lifecycle) {
    inbox.append(buffer.bytes.begin(), buffer.bytes.size() / event_size(type));
    return;
  }
  for (const std::byte* event = buffer.bytes.begin(); event != buffer.bytes.end(); event += event_size(type))
    inbox.append(unpacked(type, event), 1);
}

}  // namespace

void EventBus::add_sender(std::size_t position, TypeId event, CommandQueue& queue) {
  senders_.push_back({position, event, &queue});
}

void EventBus::add_reader(std::size_t position, TypeId event, Inbox& inbox) {
  readers_.push_back({position, event, &inbox});
}

bool EventBus::post(Message event) {
  bool has_reader = false;
  for (const Reader& reader : readers_) {
    if (reader.event != event.type()) continue;
    reader.inbox->append(event.bytes(), 1);
    has_reader = true;
  }
  return has_reader;
}

void EventBus::begin_tick() {
  for (Reader& reader : readers_) reader.next_sender = 0;
}

void EventBus::fetch(std::size_t position) {
  for (Reader& reader : std::ranges::equal_range(readers_, position, {}, &Reader::position)) deliver(reader, position);
}

void EventBus::deliver_before(std::size_t position) {
  for (Reader& reader : readers_) deliver(reader, position);
}

void EventBus::end_tick() {
  deliver_before(SIZE_MAX);
  for (const Sender& sender : senders_) sender.queue->clear();
}

void EventBus::deliver(Reader& reader, std::size_t before) const {
  for (; reader.next_sender < senders_.size() && senders_[reader.next_sender].position < before; ++reader.next_sender) {
    const Sender& sender = senders_[reader.next_sender];
    if (sender.event != reader.event) continue;
    for (const auto& [first_row, buffer] : sender.queue->segments()) append_sent(buffer, *reader.inbox);
  }
}

}  // namespace tw::detail
