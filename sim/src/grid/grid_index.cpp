#include <fmt/format.h>
#include <bit>
#include <cmath>
#include <span>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/detail/grid_index.hpp>
#include <tickwork/sim/random.hpp>

namespace tw::detail {

GridIndex::GridIndex(float cell_size) : scale_{1 / cell_size} {
  if (cell_size > 0 && std::isnormal(cell_size)) return;
  throw Error(fmt::format("a grid cannot have cells of size {}: use about the radius of its queries", cell_size));
}

void GridIndex::rebuild(Points points, Jobs& jobs, BucketSort::Stretch sorted) {
  const int bucket_bits = fit_box(points);
  const auto classify = [this, points](std::size_t begin, std::size_t end, std::uint32_t* buckets) {
    const auto wrapped = [scale = scale_, masks = masks_](float coordinate, int axis) {
      return static_cast<std::uint32_t>(scale.cell(coordinate)) & masks[axis];
    };
    for (std::size_t i = begin; i < end; ++i)
      buckets[i] = bucket(wrapped(points[i].x, 0), wrapped(points[i].y, 1), wrapped(points[i].z, 2));
  };
  sort_.sort(points.count, bucket_bits, jobs, classify, sorted);

  aliased_ = are_aliased(points);
  if (!aliased_) return;
  const auto entry = [&](std::size_t place) {
    const std::uint32_t source = sources()[place];
    return CellHash::Entry{points[source], static_cast<std::uint32_t>(place), sort_.bucket_of(source)};
  };
  hash_.rebuild(scale_, points.count, entry, jobs);
}

/// Flattened, as the linker might otherwise pick the app's unoptimised copies of what it calls.
TICKWORK_FLATTEN void GridIndex::gather_in_library(Points sorted, const glm::vec3& centre, float radius,
                                                   FunctionRef<void(const std::uint32_t*, std::size_t)> visit) const {
  gather(sorted, centre, radius, visit);
}

/// Chooses the box that coordinates wrap round, and returns how many bits a bucket has. It goes by the middle of a
/// sample, so that a few strays do not stretch it.
int GridIndex::fit_box(Points points) {
  constexpr std::size_t max_samples = 64;
  const std::size_t samples = std::min(max_samples, points.count);
  std::array<double, 3> wanted{};
  for (int axis = 0; axis < 3 && samples > 0; ++axis) {
    std::array<std::int64_t, max_samples> sample{};
    for (std::size_t i = 0; i < samples; ++i) sample[i] = scale_.cell(points[i * points.count / samples][axis]);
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

/// Whether the points of a sample share their buckets with many of other cells.
bool GridIndex::are_aliased(Points points) const {
  constexpr std::uint32_t tolerable_strangers = 12;
  constexpr std::uint32_t samples = 32;
  Random random(1);
  std::size_t strangers = 0;
  for (std::uint32_t i = 0; i < samples && points.count > 0; ++i) {
    const std::uint32_t source = random.below(static_cast<std::uint32_t>(points.count));
    const std::uint32_t* start = sort_.starts() + sort_.bucket_of(source);
    const std::uint32_t size = start[1] - start[0];
    if (size <= tolerable_strangers) continue;
    const glm::vec3& other = points[sources()[start[0] + random.below(size)]];
    if (scale_.cell(other) != scale_.cell(points[source])) strangers += size;
  }
  return strangers > std::size_t{samples} * tolerable_strangers;
}

/// Returns false if the query is too large for the hash.
TICKWORK_NOINLINE bool GridIndex::find_by_hash(const glm::vec3& centre, float radius, Places& found) const {
  const float reach = reach_of(radius);
  // Past this, squares of distances overflow, and their test lets anything through.
  if (constexpr float max_reach = 1e18F; !(std::abs(reach) < max_reach)) return false;

  // A key has the point's bucket, counted from the corner at which `for_runs` starts, and then its place.
  const std::array corner{cells(centre.x, reach, 0).first, cells(centre.y, reach, 1).first,
                          cells(centre.z, reach, 2).first};
  ShortList<std::uint64_t> keys;
  const auto add_near = [&, limit = limit_of(radius)](std::span<const CellHash::Entry> entries) {
    for (const CellHash::Entry& entry : entries) {
      const glm::vec3 offset = entry.position - centre;
      if (!(glm::dot(offset, offset) <= limit)) continue;
      const auto step = [&](int shift, int axis) { return ((entry.bucket >> shift) - corner[axis]) & masks_[axis]; };
      keys.push_back(std::uint64_t{bucket(step(0, 0), step(y_shift_, 1), step(z_shift_, 2))} << 32 | entry.place);
    }
  };
  if (!hash_.for_runs(centre - reach, centre + reach, add_near)) return false;
  const std::span in_order(keys.data(), keys.size());
  std::ranges::sort(in_order);
  for (std::size_t i = 0; i < in_order.size(); ++i) {
    if (i == 0 || in_order[i] != in_order[i - 1]) found.push_back(static_cast<std::uint32_t>(in_order[i]));
  }
  return true;
}

}  // namespace tw::detail
