#include <cstring>

#include <tickwork/runtime/notice_queue.hpp>

namespace tw {

void NoticeQueue::push(std::int64_t tick, Message notice) {
  const Header header{tick, notice.type()};
  const std::size_t size = sizeof header + header.type->size;
  const std::uint64_t written = written_.load(std::memory_order_relaxed);
  // Acquire pairs with the release in `drain`: the reader has finished with the bytes that we reuse.
  if (written + size - read_.load(std::memory_order_acquire) > capacity) {
    dropped_.fetch_add(1, std::memory_order_relaxed);
    return;
  }
  if (written == 0) ring_.resize(capacity + sizeof header + max_message_size);

  std::byte* record = &ring_[written % capacity];
  std::memcpy(record, &header, sizeof header);
  std::memcpy(record + sizeof header, notice.bytes(), header.type->size);
  // Release pairs with the acquire in `drain`, which then sees the record and the ring itself.
  written_.store(written + size, std::memory_order_release);
}

void NoticeQueue::make_all_due() { due_.store(written_.load(std::memory_order_relaxed), std::memory_order_relaxed); }

void NoticeQueue::drain(std::int64_t tick, detail::FunctionRef<void(Message)> receive) {
  const std::uint64_t written = written_.load(std::memory_order_acquire);
  for (std::uint64_t read = read_.load(std::memory_order_relaxed); read != written;) {
    const std::byte* record = &ring_[read % capacity];
    Header header{};
    std::memcpy(&header, record, sizeof header);
    if (header.tick > tick && read >= due_.load(std::memory_order_relaxed)) return;
    receive({header.type, record + sizeof header});
    read += sizeof header + header.type->size;
    read_.store(read, std::memory_order_release);
  }
}

}  // namespace tw
