#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <span>

#include <tickwork/sim/detail/bucket_sort.hpp>

namespace tw::detail {

/// Divides space into cubes.
struct CellScale {
  float cells_per_unit;

  /// Never decreases as `coordinate` grows, and is defined for infinities and NaN too.
  std::int64_t cell(float coordinate) const {
    constexpr float limit = 0x1p61F;
    const float scaled = std::min(limit, std::max(-limit, coordinate * cells_per_unit));
    const auto whole = static_cast<std::int64_t>(scaled);
    return whole - (scaled < static_cast<float>(whole) ? 1 : 0);
  }

  std::array<std::int64_t, 3> cell(const glm::vec3& at) const { return {cell(at.x), cell(at.y), cell(at.z)}; }
};

/// A spatial hash of points, which no regular pattern of points defeats. Short rows of cells stay together in memory.
class CellHash {
 public:
  struct Entry {
    glm::vec3 position;
    std::uint32_t place;  ///< `place` and `bucket` are the caller's own data.
    std::uint32_t bucket;
  };

  /// `entry(i)` is called on any thread. `count` must be at least 1.
  void rebuild(CellScale scale, std::size_t count, FunctionRef<Entry(std::size_t)> entry, Jobs& jobs);

  /// Calls `visit` with runs, which may overlap, that hold every entry in a box. Returns false instead if the box has
  /// too many cells.
  bool for_runs(const glm::vec3& low, const glm::vec3& high, FunctionRef<void(std::span<const Entry>)> visit) const;

 private:
  using Cell = std::array<std::int64_t, 3>;

  std::uint32_t bucket(const Cell& cell) const;

  CellScale scale_{};
  int bucket_bits_ = 0;
  Cell lowest_{};
  Cell highest_{};
  BucketSort sort_;
  std::vector<Entry> unsorted_;
  std::vector<Entry> entries_;
};

}  // namespace tw::detail
