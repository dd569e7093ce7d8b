#pragma once

#include <limits>

#include <tickwork/runtime/locator.hpp>

namespace tw::detail {

/// Eases out, in snapshots alone, the jumps in position and rotation that a rollback makes.
///
/// An object's blend is made to start where the last snapshot left it, and to end a little nearer to the truth. So the
/// only record of an error is that snapshot, and a chunk that has none keeps the world's own blocks.
class CorrectionSmoother {
 public:
  explicit CorrectionSmoother(Duration duration = {}) : duration_(duration) {}

  /// After this long, a twentieth of an error is left. Zero turns it off.
  void set_duration(Duration duration);

  /// A tick has run, in which `snapped` were spawned or teleported.
  void note_tick(std::int64_t tick, std::span<const Entity> snapped);

  /// The ticks from this one on are about to run with other input.
  void note_correction(std::int64_t tick) { corrected_from_ = std::min(corrected_from_, tick); }

  /// The world has been replaced.
  void forget() { *this = CorrectionSmoother(duration_); }

  /// Smooths a snapshot that nobody else has yet. `data` is its contents.
  void apply(const SnapshotRef& snapshot, SnapshotData& data);

 private:
  static constexpr std::int64_t no_tick = std::numeric_limits<std::int64_t>::max();

  template <class T>
  void ease_chunk(const Snapshot& snapshot, SnapshotData& data, std::size_t index, std::size_t chunk, float kept);

  Duration duration_;
  SnapshotRef latest_;
  SnapshotRef before_;  // The snapshot of the tick before that of `latest_`, if one was published.
  Locator locator_;     // Finds entities in `before_`.

  // By entity index: the last tick that snapped it, in the world as it is or as it was before a correction.
  std::vector<std::int64_t> snapped_in_;
  std::int64_t corrected_from_ = no_tick;  // Since the latest snapshot.
  std::int64_t changed_from_ = no_tick;    // The first tick that has run since `before_`.
  Duration easing_until_{};
};

}  // namespace tw::detail
