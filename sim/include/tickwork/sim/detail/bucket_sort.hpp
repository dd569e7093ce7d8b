#pragma once

#include <cstdint>
#include <vector>

#include <tickwork/runtime/jobs.hpp>

namespace tw::detail {

/// A stable counting sort of indices by bucket, on all threads.
class BucketSort {
 public:
  using Stretch = FunctionRef<void(std::size_t, std::size_t)>;

  /// Sorts the indices below `count` into 2 to the power of `bucket_bits` buckets. `classify(begin, end, buckets)`
  /// writes `buckets[i]` for each index in that range, and `sorted(begin, end)` is called for each range of `sources`
  /// that is ready. Both are called on any thread.
  void sort(std::size_t count, int bucket_bits, Jobs& jobs,
            FunctionRef<void(std::size_t, std::size_t, std::uint32_t*)> classify, Stretch sorted);

  /// Which index stands at each place in the sorted order.
  const std::uint32_t* sources() const { return sources_.data(); }

  std::uint32_t bucket_of(std::size_t source) const { return buckets_[source]; }

  /// The first place of each bucket, and one past the last.
  const std::uint32_t* starts() const { return starts_.data(); }

 private:
  struct Entry {
    std::uint32_t bucket;
    std::uint32_t source;
  };

  void sort_part(std::size_t part, int part_shift);

  std::vector<std::uint32_t> starts_{0, 0};
  std::vector<std::uint32_t> sources_;
  std::vector<std::uint32_t> buckets_;

  // Scratch.
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> cursors_;
  std::vector<std::uint32_t> part_starts_;
};

}  // namespace tw::detail
