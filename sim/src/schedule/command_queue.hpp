#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include <tickwork/sim/detail/command_buffer.hpp>

namespace tw::detail {

/// The command buffers that one `Commands` or `Send` parameter has filled in this tick, one for each range of rows.
class CommandQueue {
 public:
  struct Segment {
    std::size_t first_row;
    CommandBuffer buffer;
  };

  /// Any thread.
  void add(std::size_t first_row, CommandBuffer&& buffer) {
    const std::scoped_lock lock(mutex_);
    segments_.push_back({first_row, std::move(buffer)});
  }

  /// Puts the buffers in the order of their entities. Call it once all have been added.
  void sort() {
    if (segments_.size() > 1) std::ranges::sort(segments_, {}, &Segment::first_row);
  }

  std::span<Segment> segments() { return segments_; }
  void clear() { segments_.clear(); }

  /// Whether a system has asked for a provisional id. See `CommandBuffer::ids_requested`.
  std::atomic<bool> ids_requested{false};

 private:
  std::mutex mutex_;
  std::vector<Segment> segments_;
};

}  // namespace tw::detail
