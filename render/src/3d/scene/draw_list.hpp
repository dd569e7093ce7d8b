// Gathers what a view draws of each chunk into a few draws.
#pragma once

#include "3d/scene/chunk_culling.hpp"
#include "shared/workers.hpp"

namespace tw::detail {

/// Stretches of the chunks' entries, in the form that glMultiDrawArrays takes. Each chunk's entries begin at the number
/// of its first object.
struct EntryRanges {
  std::vector<std::int32_t> firsts;
  std::vector<std::int32_t> counts;
};

struct Draw {
  DrawKey key;
  std::uint32_t example = 0;  ///< One of its objects.
  std::uint32_t first = 0;    ///< The unit of `first` and `count` depends on the list: see `DrawList`.
  std::uint32_t count = 0;
  bool listed = true;  ///< Whether its ranges index entries, rather than objects directly.
};

/// What one view draws.
struct DrawList {
  std::vector<Draw> meshes;       ///< Ranges of instances, which are the entries of `mesh_ranges` in order.
  std::vector<Draw> balls;        ///< Ranges of `sorted`.
  std::vector<Draw> dots;         ///< Ranges of `dot_ranges`.
  std::vector<Draw> transparent;  ///< Ranges of `sorted`, from `first_transparent` on.

  EntryRanges mesh_ranges;
  EntryRanges dot_ranges;
  std::vector<std::uint32_t> sorted;  ///< Entries, the farthest first.
  std::uint32_t mesh_instances = 0;
  std::uint32_t first_transparent = 0;
  std::size_t objects = 0;
};

/// Keeps one view's list up to date. It culls a chunk again only if the chunk or the view has changed.
class Culler {
 public:
  /// The list is valid until the next call.
  const DrawList& cull(const Scene& scene, const CullView& view, Workers& workers);

  /// Calls `visit(first, entries)` for each chunk whose unsorted entries the last call changed.
  void for_each_change(FunctionRef<void(std::size_t, std::span<const std::uint32_t>)> visit) const;

 private:
  struct Chunk {
    ChunkDraws draws;
    std::uint64_t version = 0;
    bool entries_changed = false;
  };

  struct GroupRef {
    const ChunkDraws::Group* group;
    std::uint32_t chunk;
  };

  /// An entry that is yet to be put in order.
  struct Sortable {
    std::uint32_t entry;
    std::uint32_t nearness;
    std::uint32_t kind;  ///< In `kinds_`.
  };

  void gather();
  void add_unsorted(const GroupRef& ref);
  void add_sortables(const GroupRef& ref);
  void sort_far_to_near(int first_bit);
  void limit_changes_of_kind();
  void list_sortables(std::vector<Draw>& draws);

  std::optional<CullView> view_;
  std::vector<Chunk> chunks_;
  std::vector<std::uint32_t> stale_;
  std::vector<GroupRef> groups_;
  std::vector<DrawKey> kinds_;
  std::vector<Sortable> sortables_;
  std::vector<Sortable> spare_;
  DrawList list_;
};

}  // namespace tw::detail
