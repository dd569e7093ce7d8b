#include <fmt/format.h>
#include <bit>
#include <cmath>
#include <span>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/detail/grid_index.hpp>

namespace tw::detail {
namespace {

/// The sort has two passes, so that neither writes all over memory: slices of the input are dealt into parts by the
/// high bits of their buckets, and then each part is sorted by counting, within the cache.
constexpr std::size_t points_per_job = 1024;
constexpr std::size_t max_slices = 64;
constexpr int max_part_bits = 8;
constexpr std::size_t max_parts = std::size_t{1} << max_part_bits;

}  // namespace

GridIndex::GridIndex(float cell_size) : cells_per_unit_(1 / cell_size) {
  if (cell_size > 0 && std::isnormal(cell_size)) return;
  throw Error(fmt::format("a grid cannot have cells of size {}: use about the radius of its queries", cell_size));
}

void GridIndex::rebuild(Points points, Jobs& jobs, FunctionRef<void(std::size_t, std::size_t)> sorted) {
  const int bucket_bits = fit_box(points);
  const int part_bits =
      std::min({bucket_bits, max_part_bits, static_cast<int>(std::bit_width(points.count / points_per_job))});
  const int part_shift = bucket_bits - part_bits;
  const std::size_t parts = std::size_t{1} << part_bits;
  const std::size_t slices = std::min(max_slices, points.count / points_per_job + 1);
  const auto slice_start = [&](std::size_t slice) { return static_cast<std::uint32_t>(points.count * slice / slices); };
  buckets_.resize(points.count);
  entries_.resize(points.count);
  sources_.resize(points.count);
  starts_.resize((std::size_t{1} << bucket_bits) + 1);
  cursors_.resize(slices * parts);
  part_starts_.resize(parts + 1);

  jobs.parallel_for(slices, [&](std::size_t slice) {
    std::array<std::uint32_t, max_parts> counts{};
    const auto wrapped = [this](float coordinate, int axis) {
      return static_cast<std::uint32_t>(cell(coordinate)) & masks_[axis];
    };
    for (std::uint32_t i = slice_start(slice), end = slice_start(slice + 1); i < end; ++i) {
      buckets_[i] = bucket(wrapped(points[i].x, 0), wrapped(points[i].y, 1), wrapped(points[i].z, 2));
      ++counts[buckets_[i] >> part_shift];
    }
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

/// Chooses the box that coordinates wrap round, and returns how many bits a bucket has. It goes by the middle of a
/// sample, so that a few strays do not stretch it.
int GridIndex::fit_box(Points points) {
  constexpr std::size_t max_samples = 64;
  const std::size_t samples = std::min(max_samples, points.count);
  std::array<double, 3> wanted{};
  for (int axis = 0; axis < 3 && samples > 0; ++axis) {
    std::array<std::int64_t, max_samples> sample{};
    for (std::size_t i = 0; i < samples; ++i) sample[i] = cell(points[i * points.count / samples][axis]);
    std::ranges::sort(std::span(sample).first(samples));
    const std::size_t strays = samples / 16;
    wanted[axis] = static_cast<double>(sample[samples - 1 - strays] - sample[strays] + 1) * 1.25;
  }

  // The axes take bits in turn, until each is covered or there are some four buckets to a point.
  const int budget = std::min(static_cast<int>(std::bit_width(points.count)) + 2, 30);
  std::array<int, 3> bits{};
  int used = 0;
  for (int turn = 0; turn < 3 * budget && used < budget; ++turn) {
    if ((1 << bits[turn % 3]) >= wanted[turn % 3]) continue;
    ++bits[turn % 3];
    ++used;
  }
  for (int axis = 0; axis < 3; ++axis) masks_[axis] = (1U << bits[axis]) - 1;
  y_shift_ = bits[0];
  z_shift_ = bits[0] + bits[1];
  return used;
}

void GridIndex::sort_part(std::size_t part, int part_shift) {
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
