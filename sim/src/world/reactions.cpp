#include "world/reactions.hpp"

#include <algorithm>

namespace tw::detail {
namespace {

/// Appends an `Added` or a `Removed`, whose fields are the entity, the value and, in the second, a flag.
void add_event(Values& events, TypeId component, Entity entity, const std::byte* value, bool flag = false) {
  const std::vector<FieldDescription>& fields = events.type()->description().fields;
  std::byte* event = events.extend(1);
  std::memcpy(event + fields[0].offset, &entity, sizeof entity);
  assign_value(component, event + fields[1].offset, value);
  if (flag) event[fields[2].offset] = std::byte{1};
}

const std::byte* value_in(const Table& table, const Component& component, std::size_t row) {
  return component.column_in(table.index())->address(row, component.type()->size);
}

}  // namespace

void Reactions::add_reader(const Term& watched, Values& inbox) {
  deliver();
  const Component& component = tables_.components().of(watched.type);
  if (!watches(component)) watches_.push_back({&component});
  Watch& watch = watch_of(component);
  Feed& feed = *std::array{&watch.added, &watch.removed, &watch.changed}.at(static_cast<int>(watched.role) -
                                                                            static_cast<int>(Role::added));
  feed.pending = Values(inbox.type());
  feed.readers.push_back(&inbox);
  if (watched.role == Role::changed && !watch.changes) watch.changes.emplace(tables_, component);
  if (watched.role != Role::added) return;

  std::vector<TableImage> image;
  for (const Table* table : tables_.occupied()) image.push_back(table->image());
  add_all(image, watched.type, inbox);
}

void Reactions::add_all(std::span<const TableImage> image, TypeId component, Values& inbox) {
  for (const TableImage& table : image) {
    if (std::ranges::count(table.archetype->types, component) == 0) continue;
    const std::size_t column = table.archetype->column_of(component);
    for (std::size_t row = 0; row < table.rows; ++row)
      add_event(inbox, component, *reinterpret_cast<const Entity*>(table.at(0, row)), table.at(column, row));
  }
}

bool Reactions::watches(const Component& component) const {
  return std::ranges::count(watches_, &component, &Watch::component) > 0;
}

bool Reactions::watches(const Table& table) const {
  return std::ranges::any_of(watches_,
                             [&](const Watch& watch) { return watch.component->in(table.index()) != nullptr; });
}

void Reactions::note_spawns(const Table& table, std::size_t first_row, std::size_t count) {
  for (const Watch& watch : watches_) {
    if (!watch.component->in(table.index())) continue;
    for (std::size_t row = first_row; row < first_row + count; ++row) note_added(*watch.component, table, row);
  }
}

void Reactions::note_despawn(const Table& table, std::size_t row) {
  for (const Watch& watch : watches_) {
    if (watch.component->in(table.index())) note_removed(*watch.component, table, row, true);
  }
}

void Reactions::note_added(const Component& component, const Table& table, std::size_t row) {
  Watch& watch = watch_of(component);
  const std::byte* value = value_in(table, component, row);
  if (!watch.added.readers.empty()) add_event(watch.added.pending, component.type(), table.entity_at(row), value);
  if (watch.changes) watch.changes->note_added(table.entity_at(row), value);
}

void Reactions::note_removed(const Component& component, const Table& table, std::size_t row, bool despawned) {
  Watch& watch = watch_of(component);
  if (!watch.removed.readers.empty())
    add_event(watch.removed.pending, component.type(), table.entity_at(row), value_in(table, component, row),
              despawned);
  if (watch.changes) watch.changes->note_removed(table.entity_at(row));
}

void Reactions::deliver_pending() {
  for (Watch& watch : watches_) {
    for (const Feed* feed : {&watch.added, &watch.removed}) {
      for (Values* inbox : feed->readers) inbox->append(feed->pending);
    }
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it is checked on the same line.
    if (watch.changes) deliver_changes(*watch.changes, watch.changed);
  }
  restart();
}

void Reactions::deliver_changes(ChangeFinder& changes, Feed& feed) {
  changes.find();
  for (Values* inbox : feed.readers) {
    changes.merge(*inbox, feed.pending);
    inbox->swap(feed.pending);
    feed.pending.clear();
  }
}

Values Reactions::with_pending(const Values& inbox) {
  Values whole = inbox;
  for (Watch& watch : watches_) {
    const auto is_for_inbox = [&inbox](const Feed& feed) { return std::ranges::count(feed.readers, &inbox) > 0; };
    if (is_for_inbox(watch.added)) whole.append(watch.added.pending);
    if (is_for_inbox(watch.removed)) whole.append(watch.removed.pending);
    if (!watch.changes || !is_for_inbox(watch.changed)) continue;
    whole.clear();
    watch.changes->find();
    watch.changes->merge(inbox, whole);
  }
  return whole;
}

void Reactions::restart() {
  for (Watch& watch : watches_) {
    watch.added.pending.clear();
    watch.removed.pending.clear();
    if (watch.changes) watch.changes->restart();
  }
}

void Reactions::for_each_copy(FunctionRef<void(Values&)> visit) {
  for (Watch& watch : watches_) {
    visit(watch.added.pending);
    visit(watch.removed.pending);
    if (watch.changes) visit(watch.changes->first_values());
  }
}

Reactions::Watch& Reactions::watch_of(const Component& component) {
  return *std::ranges::find(watches_, &component, &Watch::component);
}

}  // namespace tw::detail
