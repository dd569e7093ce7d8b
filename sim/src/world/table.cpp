#include "world/table.hpp"

namespace tw::detail {

Table::Table(std::uint32_t index, std::vector<Component*> components, std::shared_ptr<const Archetype> archetype,
             Storage& storage)
    : index_(index), storage_(storage), components_(std::move(components)), archetype_(std::move(archetype)) {
  columns_.reserve(archetype_->stored.size());
  for (Component* component : components_) {
    component->set_column(index_,
                          component->is_tag() ? columns_.data() : &columns_.emplace_back(component->type(), storage));
  }
}

Table::~Table() {
  for (Component* component : components_) component->set_column(index_, nullptr);
}

bool Table::comes_before(const Table& other) const {
  if (storage_.format_1_order) [[unlikely]]
    return format_1_names() < other.format_1_names();
  return std::ranges::lexicographical_compare(components_, other.components_, {}, &Component::rank, &Component::rank);
}

const std::vector<std::string>& Table::format_1_names() const {
  if (format_1_names_.size() + 1 == components_.size()) return format_1_names_;
  for (const Component* component : components().subspan(1))
    format_1_names_.push_back(component->type()->format_1_name());
  std::ranges::sort(format_1_names_);
  return format_1_names_;
}

std::size_t Table::rows_to_keep(std::size_t chunk) const {
  const std::size_t rows = std::max(size_, most_rows_);
  return std::min(chunk_rows, rows - std::min(rows, chunk * chunk_rows));
}

void Table::settle() {
  unsettled_ = false;
  if (const std::size_t end = std::min(most_rows_, chunk_count() * chunk_rows); end > size_) {
    for (TableColumn& column : columns_) column.release_rows(size_, end);
  }
  most_rows_ = chunks_with_gaps_ = 0;
  if (rows_left_ > 0) rows_left_before_ = std::exchange(rows_left_, 0);
  if (size_ == 0) block_rows_ = 0;
  if (opened_.size() > chunk_count()) resize(chunk_count());
}

void Table::fit_blocks() {
  if (size_ > 0 && 4 * size_ <= block_rows_) resize_blocks(block_rows_for(size_));
}

void Table::snap(std::size_t row) {
  for (TableColumn& column : columns_) {
    if (column.blended()) column.set_before(row, rows_to_keep(row / chunk_rows), column.at(row));
  }
}

TableImage Table::image() const {
  TableImage image{archetype_, size_, block_rows_};
  image.cells.reserve(columns_.size() * chunk_count());
  for (const TableColumn& column : columns_)
    image.cells.insert(image.cells.end(), column.cells().begin(), column.cells().end());
  return image;
}

void Table::restore(const TableImage& image) {
  unsettle();
  size_ = image.rows;
  most_rows_ = 0;
  block_rows_ = image.block_rows;
  for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].assign(image.column(i), block_rows_);
  opened_.assign(chunk_count(), 0);
  capacity_ = chunk_count() * block_rows_;
}

void Table::open_columns(std::size_t chunk) {
  unsettle();
  for (TableColumn& column : columns_) column.open(chunk, rows_to_keep(chunk));
  opened_[chunk] = storage_.epoch;
}

void Table::add_to_unsettled() {
  storage_.unsettled.push_back(this);
  unsettled_ = rows_changed_ = true;
}

void Table::grow(std::size_t wanted) {
  unsettle();
  // Past a few rows it grows fourfold, as each step copies what there is.
  const std::size_t rows = block_rows_for(std::max(size_ + wanted, block_rows_ < 4 ? 0 : 4 * block_rows_));
  if (rows > block_rows_) resize_blocks(rows);
  if (size_ == capacity_) resize(opened_.size() + 1);
}

void Table::resize(std::size_t chunk_count) {
  for (TableColumn& column : columns_) column.resize(chunk_count);
  opened_.resize(chunk_count);
  capacity_ = chunk_count * block_rows_;
}

void Table::resize_blocks(std::size_t block_rows) {
  for (TableColumn& column : columns_) column.resize_blocks(block_rows, rows_to_keep(0));
  block_rows_ = block_rows;
  capacity_ = opened_.size() * block_rows_;
}

}  // namespace tw::detail
