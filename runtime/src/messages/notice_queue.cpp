#include <cstring>

#include <tickwork/runtime/notice_queue.hpp>

#include "messages/notice_inbox.hpp"

namespace tw {
namespace {

/// Precedes each notice in the ring.
struct NoticeHeader {
  std::int64_t tick = 0;
  Duration time{};
  detail::TypeId type;
  bool withdrawn = false;
};

constexpr std::size_t notice_header_size = offsetof(NoticeHeader, withdrawn) + 1;

/// A notice that owns memory is stored in the ring as a pointer to one of these.
struct NoticeBox {
  detail::Values value;
  std::size_t bytes = value.memory();
};

std::size_t size_in_ring(detail::TypeId type) { return type->lifecycle ? sizeof(void*) : type->size; }

}  // namespace

NoticeQueue::~NoticeQueue() {
  if (boxed_bytes_.load(std::memory_order_relaxed) > 0) drain(INT64_MAX, [](Message) {});
}

void NoticeQueue::add_inbox(std::weak_ptr<detail::NoticeInbox> inbox) {
  const std::scoped_lock lock(inboxes_mutex_);
  inboxes_.push_back(std::move(inbox));
  has_inboxes_.store(true, std::memory_order_relaxed);
}

void NoticeQueue::for_each_inbox(detail::FunctionRef<void(detail::NoticeInbox&)> visit) {
  if (!has_inboxes_.load(std::memory_order_relaxed)) return;
  const std::scoped_lock lock(inboxes_mutex_);
  std::erase_if(inboxes_, [](const auto& inbox) { return inbox.expired(); });
  for (const auto& inbox : inboxes_) {
    if (const auto alive = inbox.lock()) visit(*alive);
  }
}

void NoticeQueue::append(const NoticeEvent& event) {
  for_each_inbox([&](detail::NoticeInbox& inbox) { inbox.add(event); });
  const NoticeHeader header{event.tick, event.time, event.message.type(), event.withdrawn};
  const std::size_t size = notice_header_size + size_in_ring(header.type);
  const std::uint64_t written = written_.load(std::memory_order_relaxed);
  // Acquire pairs with the release in `drain_events`: the reader has finished with the bytes that we reuse.
  if (written + size - read_.load(std::memory_order_acquire) > capacity ||
      (header.type->lifecycle && boxed_bytes_.load(std::memory_order_relaxed) >= capacity)) {
    dropped_.fetch_add(1, std::memory_order_relaxed);
    return;
  }
  if (written == 0) ring_.resize(capacity + notice_header_size + max_message_size);

  std::byte* record = &ring_[written % capacity];
  std::memcpy(record, &header, notice_header_size);
  if (header.type->lifecycle) {
    const auto* box = new NoticeBox{{header.type, event.message.bytes()}};
    boxed_bytes_.fetch_add(box->bytes, std::memory_order_relaxed);
    std::memcpy(record + notice_header_size, static_cast<const void*>(&box), sizeof(void*));
  } else {
    std::memcpy(record + notice_header_size, event.message.bytes(), header.type->size);
  }
  // Release pairs with the acquire in `drain_events`, which then sees the record and the ring itself.
  written_.store(written + size, std::memory_order_release);
}

void NoticeQueue::make_all_due() {
  make_due_for_display();
  for_each_inbox([](detail::NoticeInbox& inbox) { inbox.make_all_due(); });
}

void NoticeQueue::make_due_for_display() {
  due_.store(written_.load(std::memory_order_relaxed), std::memory_order_relaxed);
}

void NoticeQueue::drain(std::int64_t tick, detail::FunctionRef<void(Message)> receive) {
  drain_events(tick, [receive](const NoticeEvent& event) {
    if (!event.withdrawn) receive(event.message);
  });
}

void NoticeQueue::drain_events(std::int64_t tick, detail::FunctionRef<void(const NoticeEvent&)> receive) {
  const std::scoped_lock lock(draining_);
  const std::uint64_t written = written_.load(std::memory_order_acquire);
  for (std::uint64_t read = read_.load(std::memory_order_relaxed); read != written;) {
    const std::byte* record = &ring_[read % capacity];
    NoticeHeader header;
    std::memcpy(static_cast<void*>(&header), record, notice_header_size);
    if (header.tick > tick && !header.withdrawn && read >= due_.load(std::memory_order_relaxed)) return;
    const NoticeBox* box = nullptr;
    if (header.type->lifecycle) std::memcpy(static_cast<void*>(&box), record + notice_header_size, sizeof(void*));
    receive({{header.type, box ? box->value.data() : record + notice_header_size},
             header.tick,
             header.withdrawn,
             header.time});
    if (box) boxed_bytes_.fetch_sub(box->bytes, std::memory_order_relaxed);
    delete box;
    read += notice_header_size + size_in_ring(header.type);
    read_.store(read, std::memory_order_release);
  }
}

}  // namespace tw
