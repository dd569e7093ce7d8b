#pragma once

#include <bit>
#include <utility>
#include <vector>

#include <tickwork/runtime/snapshot.hpp>

namespace tw::detail {

/// Detects, from their versions alone, whether some columns would be drawn differently from last time. Frames may come
/// in any order. For each frame, `add` the columns and then call `changed`.
class VersionStamp {
 public:
  template <class... Components>
  void add(const Batch& batch, std::size_t chunk) {
    now_.push_back(batch.chunk_size(chunk));
    (add_column(batch.column<Components>(chunk)), ...);
  }

  /// Whether what was added since the last call, at `alpha`, differs from what was added before that.
  bool changed(float alpha) {
    now_.push_back(std::exchange(moving_, false) ? std::bit_cast<std::uint32_t>(alpha) : 0);
    const bool differs = now_ != before_;
    std::swap(now_, before_);
    now_.clear();
    return differs;
  }

 private:
  template <class T>
  void add_column(const Column<T>& column) {
    if (!column) return;  // Versions are unique, so a missing column cannot be mistaken for another.
    now_.push_back(column.from_version);
    now_.push_back(column.to_version);
    moving_ = moving_ || column.from_version != column.to_version;
  }

  std::vector<std::uint64_t> now_;
  std::vector<std::uint64_t> before_;
  bool moving_ = false;
};

}  // namespace tw::detail
