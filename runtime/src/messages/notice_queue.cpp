#include <cstring>

#include <tickwork/runtime/notice_queue.hpp>

namespace tw {
namespace {

/// Stands before each notice in the ring.
struct NoticeHeader {
  std::int64_t tick = 0;
  detail::TypeId type;
  bool withdrawn = false;
};

constexpr std::size_t notice_header_size = offsetof(NoticeHeader, withdrawn) + 1;

}  // namespace

void NoticeQueue::append(const NoticeEvent& event) {
  const NoticeHeader header{event.tick, event.message.type(), event.withdrawn};
  const std::size_t size = notice_header_size + header.type->size;
  const std::uint64_t written = written_.load(std::memory_order_relaxed);
  // Acquire pairs with the release in `drain_events`: the reader has finished with the bytes that we reuse.
  if (written + size - read_.load(std::memory_order_acquire) > capacity) {
    dropped_.fetch_add(1, std::memory_order_relaxed);
    return;
  }
  if (written == 0) ring_.resize(capacity + notice_header_size + max_message_size);

  std::byte* record = &ring_[written % capacity];
  std::memcpy(record, &header, notice_header_size);
  std::memcpy(record + notice_header_size, event.message.bytes(), header.type->size);
  // Release pairs with the acquire in `drain_events`, which then sees the record and the ring itself.
  written_.store(written + size, std::memory_order_release);
}

void NoticeQueue::make_all_due() { due_.store(written_.load(std::memory_order_relaxed), std::memory_order_relaxed); }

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
    receive({{header.type, record + notice_header_size}, header.tick, header.withdrawn});
    read += notice_header_size + header.type->size;
    read_.store(read, std::memory_order_release);
  }
}

}  // namespace tw
