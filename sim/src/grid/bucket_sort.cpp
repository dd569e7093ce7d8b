#include <bit>
#include <span>
#include <utility>

#include <tickwork/sim/detail/bucket_sort.hpp>

namespace tw::detail {
namespace {

/// The sort has two passes, so that neither writes all over memory: slices of the input are dealt into parts by the
/// high bits of their buckets, and then each part is sorted by counting, within the cache.
constexpr std::size_t items_per_job = 1024;
constexpr std::size_t max_slices = 64;
constexpr int max_part_bits = 8;
constexpr std::size_t max_parts = std::size_t{1} << max_part_bits;

}  // namespace

void BucketSort::sort(std::size_t count, int bucket_bits, Jobs& jobs,
                      FunctionRef<void(std::size_t, std::size_t, std::uint32_t*)> classify, Stretch sorted) {
  const int part_bits = std::min({bucket_bits, max_part_bits, static_cast<int>(std::bit_width(count / items_per_job))});
  const int part_shift = bucket_bits - part_bits;
  const std::size_t parts = std::size_t{1} << part_bits;
  const std::size_t slices = std::min(max_slices, count / items_per_job + 1);
  const auto slice_start = [&](std::size_t slice) { return static_cast<std::uint32_t>(count * slice / slices); };
  buckets_.resize(count);
  entries_.resize(count);
  sources_.resize(count);
  starts_.resize((std::size_t{1} << bucket_bits) + 1);
  cursors_.resize(slices * parts);
  part_starts_.resize(parts + 1);

  jobs.parallel_for(slices, [&](std::size_t slice) {
    std::array<std::uint32_t, max_parts> counts{};
    classify(slice_start(slice), slice_start(slice + 1), buckets_.data());
    for (std::uint32_t i = slice_start(slice), end = slice_start(slice + 1); i < end; ++i)
      ++counts[buckets_[i] >> part_shift];
    std::copy_n(counts.begin(), parts, &cursors_[slice * parts]);
  });

  std::uint32_t total = 0;
  for (std::size_t part = 0; part < parts; ++part) {
    part_starts_[part] = total;
    for (std::size_t slice = 0; slice < slices; ++slice) total += std::exchange(cursors_[slice * parts + part], total);
  }
  starts_.back() = part_starts_.back() = total;

  jobs.parallel_for(slices, [&](std::size_t slice) {
    std::array<std::uint32_t, max_parts> cursors{};
    std::copy_n(&cursors_[slice * parts], parts, cursors.begin());
    for (std::uint32_t i = slice_start(slice), end = slice_start(slice + 1); i < end; ++i) {
      entries_[cursors[buckets_[i] >> part_shift]++] = {buckets_[i], i};
    }
  });

  jobs.parallel_for(parts, [&](std::size_t part) {
    sort_part(part, part_shift);
    sorted(part_starts_[part], part_starts_[part + 1]);
  });
}

void BucketSort::sort_part(std::size_t part, int part_shift) {
  const std::span entries(entries_.data() + part_starts_[part], entries_.data() + part_starts_[part + 1]);
  const std::span starts(&starts_[part << part_shift], std::size_t{1} << part_shift);
  std::ranges::fill(starts, 0);
  for (const Entry& entry : entries) ++starts_[entry.bucket];
  std::uint32_t end = part_starts_[part];
  for (std::uint32_t& start : starts) start = end += start;
  // Filling each bucket from its end keeps the order, and leaves its cursor on its start.
  for (std::size_t i = entries.size(); i-- > 0;) sources_[--starts_[entries[i].bucket]] = entries[i].source;
}

}  // namespace tw::detail
