#pragma once

#include <algorithm>
#include <cstddef>

namespace tw::detail {

/// Cuts the rows of a chunk into slices for several threads. If there are enough rows, cuts fall between whole SIMD
/// vectors. The rows that fill no vector are computed one at a time, so each of them counts for as much as a vector.
class Slices {
 public:
  Slices(std::size_t rows, int threads)
      : vectors_(rows >= vector_rows * static_cast<std::size_t>(threads) ? rows / vector_rows : 0),
        singles_(rows - vectors_ * vector_rows) {}

  /// The most slices that can be made without some being empty.
  std::size_t most() const { return vectors_ + singles_; }

  /// The first row of a slice, out of `count`.
  std::size_t start(std::size_t slice, std::size_t count) const {
    const std::size_t units = most() * slice / count;
    return units + std::min(units, vectors_) * (vector_rows - 1);
  }

 private:
  static constexpr std::size_t vector_rows = 16;

  std::size_t vectors_;
  std::size_t singles_;
};

}  // namespace tw::detail
