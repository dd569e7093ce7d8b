#include <bit>
#include <mutex>

#include <tickwork/sim/detail/cell_hash.hpp>
#include <tickwork/sim/random.hpp>

namespace tw::detail {
namespace {

/// This many consecutive cells along x have adjacent buckets.
constexpr std::int64_t row_cells = 16;

constexpr double max_box_cells = 4096;

}  // namespace

void CellHash::rebuild(CellScale scale, std::size_t count, FunctionRef<Entry(std::size_t)> entry, Jobs& jobs) {
  scale_ = scale;
  bucket_bits_ = std::clamp(static_cast<int>(std::bit_width(count)) + 1, 8, 30);
  unsorted_.resize(count);
  entries_.resize(count);
  const auto widen = [](Cell& lowest, Cell& highest, const Cell& low, const Cell& high) {
    for (int axis = 0; axis < 3; ++axis) {
      lowest[axis] = std::min(lowest[axis], low[axis]);
      highest[axis] = std::max(highest[axis], high[axis]);
    }
  };
  lowest_ = highest_ = scale.cell(entry(0).position);
  const Cell first = lowest_;
  std::mutex mutex;
  const auto classify = [&](std::size_t begin, std::size_t end, std::uint32_t* buckets) {
    Cell lowest = first;
    Cell highest = first;
    for (std::size_t i = begin; i < end; ++i) {
      const Cell cell = scale.cell((unsorted_[i] = entry(i)).position);
      widen(lowest, highest, cell, cell);
      buckets[i] = bucket(cell);
    }
    const std::scoped_lock lock(mutex);
    widen(lowest_, highest_, lowest, highest);
  };
  sort_.sort(count, bucket_bits_, jobs, classify, [&](std::size_t begin, std::size_t end) {
    for (std::size_t place = begin; place < end; ++place) entries_[place] = unsorted_[sort_.sources()[place]];
  });
}

bool CellHash::for_runs(const glm::vec3& low, const glm::vec3& high,
                        FunctionRef<void(std::span<const Entry>)> visit) const {
  Cell first = scale_.cell(low);
  Cell last = scale_.cell(high);
  double cells = 1;
  for (int axis = 0; axis < 3; ++axis) {
    first[axis] = std::max(first[axis], lowest_[axis]);
    last[axis] = std::min(last[axis], highest_[axis]);
    if (first[axis] > last[axis]) return true;
    cells *= static_cast<double>(last[axis] - first[axis] + 1);
  }
  if (cells > max_box_cells) return false;

  const auto visit_row = [&](std::uint32_t begin, std::int64_t length) {
    const std::uint32_t* starts = sort_.starts() + begin;
    if (starts[0] < starts[length]) visit({entries_.data() + starts[0], entries_.data() + starts[length]});
  };
  for (std::int64_t z = first[2]; z <= last[2]; ++z) {
    for (std::int64_t y = first[1]; y <= last[1]; ++y) {
      for (std::int64_t x = first[0]; x <= last[0]; x = (x | (row_cells - 1)) + 1)
        visit_row(bucket({x, y, z}), std::min(last[0], x | (row_cells - 1)) - x + 1);
    }
  }
  return true;
}

/// A row may start at any bucket that leaves it room, so that points which are a row apart fill them all.
std::uint32_t CellHash::bucket(const Cell& cell) const {
  const auto [x, y, z] = std::bit_cast<std::array<std::uint64_t, 3>>(cell);
  const std::uint64_t hash =
      mix(x / row_cells * 0x9E37'79B9'7F4A'7C15 + y * 0xC2B2'AE3D'27D4'EB4F + z * 0x1656'67B1'9E37'79F9);
  const std::uint64_t first_buckets = (std::uint64_t{1} << bucket_bits_) - row_cells;
  return static_cast<std::uint32_t>(((hash >> 32) * first_buckets >> 32) + x % row_cells);
}

}  // namespace tw::detail
