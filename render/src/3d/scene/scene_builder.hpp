#pragma once

#include <deque>

#include "3d/scene/scene.hpp"
#include "shared/ancestor_watch.hpp"
#include "shared/workers.hpp"

namespace tw::detail {

/// Makes the scene of each frame. It looks at the objects of only those chunks that differ from the last frame's, and
/// assumes nothing about the order of the frames.
class SceneBuilder {
 public:
  explicit SceneBuilder(Workers& workers) : workers_(workers) {}

  /// The scene keeps the snapshot alive, and is valid until the next call.
  const Scene& build(const Frame& frame, MeshTable meshes);

  /// How many world poses of children have been computed, over all frames.
  std::size_t children_placed() const { return children_placed_; }

 private:
  /// A column that is computed here rather than published. Its version differs from that of every published column.
  template <class T>
  struct Derived {
    std::vector<T> rows;
    std::uint64_t version = 0;

    Column<T> column() const { return {rows, rows, version, version}; }
  };

  /// The bounds of the last two versions of a column.
  class BoundsCache {
   public:
    template <class T>
    Bounds of(const Column<T>& column);

   private:
    struct Entry {
      std::uint64_t version = 0;
      std::size_t rows = 0;
      Bounds bounds;
    };
    std::array<Entry, 2> entries_;
  };

  struct Children {
    AncestorWatch ancestors;
    VersionStamp locals;
    Derived<Position> positions;
    Derived<Rotation> rotations;
    Derived<Scale> scales;
  };

  /// What is kept of one chunk from frame to frame.
  struct ChunkState {
    VersionStamp stamp;
    VersionStamp animation_stamp;
    Duration epoch{};
    std::uint64_t meshes_version = 0;
    std::unique_ptr<Children> children;
    Derived<PlaybackRecord> playbacks;
    std::span<const Animation> unrecorded;  // Set while `playbacks` is out of date.
    BoundsCache centers;
    BoundsCache scales;
    BoundsCache shapes;
    SceneChunk chunk;
    bool plays = false;  // Whether a clip moves any of its objects.
  };

  bool update_chunk(const Batch& batch, std::size_t index, ChunkState& state);
  bool place_children(const Batch& batch, std::size_t index, Children& children);
  bool plan_playbacks(const Batch& batch, std::size_t index, ChunkState& state);
  void record_playbacks(ChunkState& state) const;
  void measure(ChunkState& state) const;
  std::uint64_t new_version() { return ++last_version_; }

  Workers& workers_;
  Locator locator_;
  Frame frame_;
  PlaybackClock clock_;
  Scene scene_;
  std::vector<std::deque<ChunkState>> states_;  // By batch, then chunk.
  std::vector<ChunkState*> shown_;
  std::vector<ChunkState*> changed_;
  std::vector<SceneChunk> chunks_;
  std::uint64_t last_version_ = std::uint64_t{1} << 63;
  std::size_t children_placed_ = 0;
};

}  // namespace tw::detail
