#include "world/row_log.hpp"

#include "world/parallel_for_batched.hpp"

namespace tw::detail {
namespace {

using Steps = std::span<const RowLog::Step>;

/// The source rows are scattered, so they are prefetched this many steps ahead.
constexpr std::size_t steps_ahead = 16;

/// Plays a run for one component. `from` and `to` are its columns in the run's tables, and either may be null.
void play_run(TableColumn* from, TableColumn* to, std::size_t offset, Steps steps) {
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (from && i + steps_ahead < steps.size()) {
      prefetch_line(from->at(steps[i + steps_ahead].from_row));
      prefetch_line(from->before(steps[i + steps_ahead].from_row));
    }
    const RowLog::Step& step = steps[i];
    if (to && from) to->copy_row(step.to_row, *from, step.from_row);
    if (to && !from) to->fill_row(step.to_row, step.values + offset);
    if (from && step.from_row != step.last_row) from->copy_row(step.from_row, *from, step.last_row);
  }
}

/// Like `play_run`, for a component of a known size that is not blended.
template <std::size_t Size>
void play_plain_run(const TableColumn* from_column, const TableColumn* to_column, std::size_t offset, Steps steps) {
  const ColumnView from = {from_column ? from_column->chunks : nullptr};
  const ColumnView to = {to_column ? to_column->chunks : nullptr};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (from_column && i + steps_ahead < steps.size())
      prefetch_line(from.address(steps[i + steps_ahead].from_row, Size));
    const RowLog::Step step = steps[i];
    const std::byte* value = from_column ? from.address(step.from_row, Size) : step.values + offset;
    if (to_column) std::memcpy(to.address(step.to_row, Size), value, Size);
    if (from_column) std::memmove(from.address(step.from_row, Size), from.address(step.last_row, Size), Size);
  }
}

void play_assignments(const Table& table, TableColumn& column, Steps steps) {
  for (const RowLog::Step& step : steps) {
    const std::size_t chunk = step.to_row / chunk_rows;
    column.edit(chunk, table.rows_to_keep(chunk));
    column.set(step.to_row, step.values);
  }
}

}  // namespace

void RowLog::open_chunks(Jobs& jobs) {
  parallel_for_batched(jobs, chunks_.size(), 2, [this](std::size_t i) { chunks_[i].table->open(chunks_[i].chunk); });
  for (const auto& [table, row, entity] : ids_) table->set_entity(row, entity);
  chunks_.clear();
  ids_.clear();
}

void RowLog::play(Jobs& jobs) {
  open_chunks(jobs);
  const bool worth_threads = steps_.size() >= 512;
  parallel_for_batched(jobs, touched_.size(), worth_threads ? 1 : touched_.size(),
                       [this](std::size_t i) { play_component(*touched_[i]); });
  runs_.clear();
  steps_.clear();
  touched_.clear();
  noted_.clear();
}

void RowLog::start_run(Route route) {
  note_columns_of(route.from);
  note_columns_of(route.to);
  runs_.push_back({route, 0});
}

void RowLog::note_columns_of(const Table* table) {
  if (!table) return;
  if (table->index() >= noted_.size()) noted_.resize(table->index() + 1);
  if (noted_[table->index()]) return;
  noted_[table->index()] = true;
  for (const Component* component : table->components().subspan(1)) {
    if (!component->is_tag() && std::ranges::count(touched_, component) == 0) touched_.push_back(component);
  }
}

void RowLog::play_component(const Component& component) const {
  const TypeId type = component.type();
  const std::size_t plain_size = type->publish == Publish::blended || type->lifecycle ? 0 : type->size;
  const Step* next = steps_.begin();
  for (const auto& [route, count] : runs_) {
    const Steps steps(std::exchange(next, next + count), count);
    TableColumn* from = route.from ? component.column_in(route.from->index()) : nullptr;
    TableColumn* to = route.to ? component.column_in(route.to->index()) : nullptr;
    if (route.assigned == &component) play_assignments(*route.to, *to, steps);
    if (route.assigned || (!from && !to)) continue;

    const std::size_t offset = route.offsets ? route.offsets[to - route.to->columns().data()] : 0;
    switch (plain_size) {
        // clang-format off
      case 4: play_plain_run<4>(from, to, offset, steps); break;
      case 8: play_plain_run<8>(from, to, offset, steps); break;
      case 12: play_plain_run<12>(from, to, offset, steps); break;
      case 16: play_plain_run<16>(from, to, offset, steps); break;
      default: play_run(from, to, offset, steps);
        // clang-format on
    }
  }
}

}  // namespace tw::detail
