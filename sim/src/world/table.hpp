#pragma once

#include "world/components.hpp"
#include "world/table_image.hpp"

namespace tw::detail {

/// An archetype's storage: the entities that have one set of components. Rows are dense: removing one moves the last
/// into its place.
///
/// A table of one chunk has blocks only as large as it needs. Room that rows leave is kept until the table is settled,
/// so that an entity which comes and goes takes no block each time, and so that a `RowLog` can still read it.
class Table {
 public:
  /// An edge of the archetype graph, to the table with one component more or less.
  struct Edge {
    const Component* toggled;
    Table* table;
    std::size_t column;  ///< The column of `toggled` in the table that has it. Past the last column for a tag.
  };

  /// `components` are those of `archetype.types`. The table registers its columns with them for as long as it lives.
  Table(std::uint32_t index, std::vector<Component*> components, std::shared_ptr<const Archetype> archetype,
        Storage& storage);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table();

  /// Counts from 1. A later table may reuse it.
  std::uint32_t index() const { return index_; }

  /// Counts from 1, in the order in which a world's tables were made.
  std::uint64_t serial() const { return serial_; }

  const std::shared_ptr<const Archetype>& archetype() const { return archetype_; }
  std::span<Component* const> components() const { return components_; }
  std::span<TableColumn> columns() { return columns_; }
  std::span<const TableColumn> columns() const { return columns_; }
  std::vector<Edge>& edges() { return edges_; }

  /// Whether systems visit it before `other`: by their components' names, and not by how the world came to be.
  bool comes_before(const Table& other) const;

  std::size_t size() const { return size_; }
  std::size_t chunk_count() const { return chunks_for(size_); }
  std::size_t chunk_size(std::size_t chunk) const { return std::min(chunk_rows, size_ - chunk * chunk_rows); }

  /// How many rows a copy of a chunk must keep. That includes rows that were removed since the table was settled.
  std::size_t rows_to_keep(std::size_t chunk) const;

  Entity entity_at(std::size_t row) const { return *id_address(row); }

  // Adding and removing rows. These functions maintain only the ids, and the caller maintains the other columns.

  bool is_open(std::size_t chunk) const { return opened_[chunk] == storage_.epoch; }

  /// Makes a chunk ready for rows to be written. Threads may open different chunks, once `unsettle` has been called.
  void open(std::size_t chunk) {
    if (!is_open(chunk)) open_columns(chunk);
  }

  /// Notes that a chunk is going to be opened. Returns false if it was marked already.
  bool mark_for_opening(std::size_t chunk) { return std::exchange(opened_[chunk], marked) != marked; }

  /// Makes room for up to `wanted` more rows in one open chunk, and returns for how many.
  std::size_t make_room(std::size_t wanted) {
    if (size_ + wanted > capacity_) grow(wanted);
    open(size_ / chunk_rows);
    return std::min(wanted, chunk_rows - size_ % chunk_rows);
  }

  /// Appends an id, and returns its row.
  std::size_t push_back(Entity entity) {
    make_room(1);
    set_entity(size_, entity);
    return size_++;
  }

  /// After `make_room`, the caller writes new ids to `next_ids`, and then adds their rows with `extend`.
  std::span<Entity> next_ids(std::size_t rows) { return {id_address(size_), rows}; }
  void extend(std::size_t rows) { size_ += rows; }

  void pop_back() {
    unsettle();
    most_rows_ = std::max(most_rows_, size_--);
    ++rows_left_;
  }

  /// Call it before a chunk is opened to fill a gap. Returns true, once, if nearly all chunks are likely to be opened:
  /// the gaps so far are scattered, and many rows were removed before the table was last settled.
  bool expects_gaps_everywhere() {
    constexpr std::size_t sample = 16;
    return ++chunks_with_gaps_ == sample && rows_left_ < 2 * sample && rows_left_before_ > 2 * chunk_count();
  }

  /// The row's chunk must be open.
  void set_entity(std::size_t row, Entity entity) { *id_address(row) = entity; }

  // Housekeeping.

  void unsettle() {
    if (!unsettled_) add_to_unsettled();
  }

  /// Drops the chunks that hold no row. No component moves.
  void settle();

  /// Moves a settled table that has shrunk a lot to smaller blocks.
  void fit_blocks();

  /// Whether rows have come or gone since the last call.
  bool take_rows_changed() { return std::exchange(rows_changed_, false); }

  /// Makes a row's earlier values its present ones, so that it is not blended.
  void snap(std::size_t row);

  /// The table must be settled.
  TableImage image() const;
  void restore(const TableImage& image);

 private:
  static constexpr std::uint64_t marked = UINT64_MAX;

  Entity* id_address(std::size_t row) const {
    return reinterpret_cast<Entity*>(columns_.front().address(row, sizeof(Entity)));
  }
  const std::vector<std::string>& format_1_names() const;
  void open_columns(std::size_t chunk);
  void add_to_unsettled();
  void grow(std::size_t wanted);
  void resize(std::size_t chunk_count);
  void resize_blocks(std::size_t block_rows);

  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t most_rows_ = 0;  // These three count since it was settled.
  std::size_t rows_left_ = 0;
  std::size_t chunks_with_gaps_ = 0;
  std::size_t rows_left_before_ = 0;
  std::uint32_t index_;
  bool unsettled_ = false;
  bool rows_changed_ = false;
  Storage& storage_;
  std::vector<TableColumn> columns_;
  std::vector<std::uint64_t> opened_;  // By chunk: the epoch in which it was last opened.
  std::vector<Edge> edges_;
  std::size_t block_rows_ = 0;
  std::uint64_t serial_ = ++storage_.tables_made;
  std::vector<Component*> components_;
  std::shared_ptr<const Archetype> archetype_;
  mutable std::vector<std::string> format_1_names_;  // Sorted. Filled when they are first needed.
};

}  // namespace tw::detail
