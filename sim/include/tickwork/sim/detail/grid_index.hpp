#pragma once

#include <glm/geometric.hpp>
#include <limits>
#include <utility>

#include <tickwork/runtime/detail/compiler.hpp>
#include <tickwork/sim/detail/cell_hash.hpp>

namespace tw::detail {

/// Sorts points by cell, and finds the runs of them that may lie near a place.
///
/// Space is unbounded, so cell coordinates wrap round a box whose sides are powers of two and fit the bulk of the
/// points. Unlike a hash, that keeps cells that are close in space close in memory. Far cells that share a bucket cost
/// only a distance test. Where they are many, as in some lattices, a hash finds the points instead, and they are then
/// put in the order that the box gives: users' results and recordings depend on it.
class GridIndex {
 public:
  /// Positions that lie `stride` bytes apart.
  struct Points {
    const std::byte* first;
    std::size_t stride;
    std::size_t count;

    const glm::vec3& operator[](std::size_t index) const {
      return *reinterpret_cast<const glm::vec3*>(first + index * stride);
    }
  };

  /// Throws unless `cell_size` is positive and finite.
  explicit GridIndex(float cell_size);

  /// Sorts by bucket, keeping the given order within each. Calls `sorted(begin, end)`, on any thread, as each stretch
  /// of `sources` is ready.
  void rebuild(Points points, Jobs& jobs, BucketSort::Stretch sorted);

  /// Which point stands at each place in the sorted order.
  const std::uint32_t* sources() const { return sort_.sources(); }

  float cell_size() const { return 1 / scale_.cells_per_unit; }

  /// The radius to search after one that found nothing. Once a search covers the whole box, a wider one costs no more.
  float widen(float radius) const {
    const auto cells = static_cast<float>(std::max({masks_[0], masks_[1], masks_[2]}));
    return radius * scale_.cells_per_unit > cells ? std::numeric_limits<float>::infinity() : 2 * radius;
  }

  /// Calls `visit(places, count)` with the places of the `sorted` points at most `radius` from `centre`, some at a
  /// time.
  template <class Visit>
  TICKWORK_ALWAYS_INLINE void for_near(Points sorted, const glm::vec3& centre, float radius, const Visit& visit) const {
#ifdef TICKWORK_OPTIMISED
    gather(sorted, centre, radius, visit);
#else
    gather_in_library(sorted, centre, radius, visit);
#endif
  }

 private:
  struct Cells {
    std::uint32_t first;
    std::uint32_t count;
  };

  /// A list that is usually short, and then takes no allocation.
  template <class T>
  class ShortList {
   public:
    T* data() { return size_ <= few_.size() ? few_.data() : many_.data(); }
    std::size_t size() const { return size_; }

    void push_back(T value) {
      if (size_ == few_.size()) many_.assign(few_.begin(), few_.end());
      size_ < few_.size() ? void(few_[size_] = value) : many_.push_back(value);
      ++size_;
    }

   private:
    std::size_t size_ = 0;
    std::array<T, 64> few_;
    std::vector<T> many_;
  };
  using Places = ShortList<std::uint32_t>;

  /// The most that the square of a distance may be.
  static float limit_of(float radius) { return radius < 0 ? -1 : radius * radius; }

  /// A radius that covers every point which passes that test, even through rounding.
  static float reach_of(float radius) { return radius * 1.0001F + 1e-18F; }

  /// Whether a candidate is near is unpredictable, so the near ones are gathered without a branch and visited after.
  template <class Visit>
  TICKWORK_ALWAYS_INLINE void gather(Points sorted, glm::vec3 centre, float radius, const Visit& visit) const {
    if (aliased_) [[unlikely]] {
      if (Places found; find_by_hash(centre, radius, found)) return visit(found.data(), found.size());
    }
    std::array<std::uint32_t, 64> in_reach;
    std::size_t count = 0;
    const float limit = limit_of(radius);
    for_runs(centre, reach_of(radius), [&](std::uint32_t begin, std::uint32_t end) TICKWORK_INLINE_LAMBDA {
      for (std::uint32_t place = begin; place < end; ++place) {
        const glm::vec3 offset = sorted[place] - centre;
        in_reach[count] = place;
        count += glm::dot(offset, offset) <= limit ? 1 : 0;
        if (count == in_reach.size()) visit(in_reach.data(), std::exchange(count, 0));
      }
    });
    visit(in_reach.data(), count);
  }

  void gather_in_library(Points sorted, const glm::vec3& centre, float radius,
                         FunctionRef<void(const std::uint32_t*, std::size_t)> visit) const;

  /// Calls `visit(begin, end)` for disjoint runs of the sorted order that hold every point within `reach`.
  template <class Visit>
  TICKWORK_ALWAYS_INLINE void for_runs(const glm::vec3& centre, float reach, const Visit& visit) const {
    const Cells xs = cells(centre.x, reach, 0);
    const Cells ys = cells(centre.y, reach, 1);
    const Cells zs = cells(centre.z, reach, 2);
    const std::uint32_t unwrapped = std::min(xs.count, masks_[0] + 1 - xs.first);
    for (std::uint32_t z = zs.first; z < zs.first + zs.count; ++z) {
      for (std::uint32_t y = ys.first; y < ys.first + ys.count; ++y) {
        const std::uint32_t* row = sort_.starts() + bucket(0, y & masks_[1], z & masks_[2]);
        visit(row[xs.first], row[xs.first + unwrapped]);
        if (unwrapped < xs.count) visit(row[0], row[xs.count - unwrapped]);
      }
    }
  }

  Cells cells(float centre, float reach, int axis) const {
    const std::int64_t first = scale_.cell(centre - reach);
    const std::int64_t count = std::clamp<std::int64_t>(scale_.cell(centre + reach) - first + 1, 0, masks_[axis] + 1);
    return {static_cast<std::uint32_t>(first) & masks_[axis], static_cast<std::uint32_t>(count)};
  }

  std::uint32_t bucket(std::uint32_t x, std::uint32_t y, std::uint32_t z) const {
    return x | y << y_shift_ | z << z_shift_;
  }

  int fit_box(Points points);
  bool are_aliased(Points points) const;
  bool find_by_hash(const glm::vec3& centre, float radius, Places& found) const;

  CellScale scale_;
  std::array<std::uint32_t, 3> masks_{};
  int y_shift_ = 0;
  int z_shift_ = 0;
  BucketSort sort_;
  bool aliased_ = false;
  CellHash hash_;  // Up to date only while `aliased_` is set.
};

}  // namespace tw::detail
