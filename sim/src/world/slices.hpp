#pragma once

#include <algorithm>
#include <cstddef>

namespace tw::detail {

/// The rows of a chunk, cut up for several threads. Where there are enough to go round, the cuts fall between whole
/// vectors, as the rest of a vector is computed one row at a time.
class Slices {
 public:
  Slices(std::size_t rows, int threads)
      : rows_(rows), unit_(rows >= vector_rows * static_cast<std::size_t>(threads) ? vector_rows : 1) {}

  /// With more than this many, some are empty.
  std::size_t most() const { return (rows_ + unit_ - 1) / unit_; }

  /// The first row of a slice, out of `count`.
  std::size_t start(std::size_t slice, std::size_t count) const {
    return std::min(rows_, most() * slice / count * unit_);
  }

 private:
  static constexpr std::size_t vector_rows = 16;

  std::size_t rows_;
  std::size_t unit_;
};

}  // namespace tw::detail
