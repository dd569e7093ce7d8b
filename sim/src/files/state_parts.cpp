#include "files/state_parts.hpp"

#include <fmt/format.h>
#include <cmath>
#include <set>

#include <tickwork/runtime/detail/layout.hpp>
#include <tickwork/sim/world.hpp>

namespace tw::detail {
namespace {

/// Leaves a century for the tick number and the game time to grow without overflowing.
constexpr std::int64_t max_tick_or_time = std::int64_t{1} << 62;

/// The limit on indices that are neither in use nor free, because their four billion generations are used up.
constexpr std::size_t max_retired_ids = std::size_t{1} << 20;

/// About what a table spends on each of its columns, however few rows it has.
constexpr std::size_t bytes_per_column = 512;

const TypeDescription& read_component_type(FrameReader& in, TypeTable& types) {
  if (in.version() >= 2) return types.get();
  std::string name = in.get_text();
  const auto size = in.get<std::uint64_t>();
  if (size > max_component_size) in.refuse_as_damaged(fmt::format("it claims a component of {} bytes", size));
  return types.add_undescribed(std::move(name), size);
}

}  // namespace

Progress read_progress(FrameReader& in) {
  const Moment moment{in.get<std::int64_t>(), Duration(in.get<std::int64_t>())};
  for (const std::int64_t value : {moment.tick, std::int64_t{moment.time.count()}}) {
    if (value < 0 || value > max_tick_or_time) in.refuse_as_damaged("its time is out of range");
  }
  return {moment, {}, read_rate(in), in.get<std::uint64_t>()};
}

double read_rate(FrameReader& in) {
  const auto rate = in.get<double>();
  if (std::isnan(rate) || rate < min_rate || rate > max_rate) in.refuse_as_damaged("a tick rate is out of range");
  return rate;
}

StoredIds read_ids(FrameReader& in) {
  StoredIds ids{in.version() >= 2 && in.get<std::uint8_t>() != 0, in.get<std::uint64_t>()};
  if (ids.slot_count > max_entities) in.refuse_as_damaged(fmt::format("it claims {} entities", ids.slot_count));
  const std::size_t free_count = in.get_count(sizeof(Entity));
  in.claim(free_count * sizeof(Entity));
  ids.free_ids.resize(free_count);
  in.read(std::as_writable_bytes(std::span(ids.free_ids)));
  return ids;
}

void check_ids(const FrameReader& in, const StoredIds& ids, std::span<const std::span<const Entity>> living) {
  std::size_t count = ids.free_ids.size();
  for (const std::span<const Entity> some : living) count += some.size();
  if (ids.slot_count > count + max_retired_ids)
    in.refuse_as_damaged(fmt::format("it claims {} entities", ids.slot_count));

  std::vector<bool> taken(ids.slot_count);
  const auto take = [&](Entity entity) {
    if (!entity || entity.index >= taken.size() || taken[entity.index])
      in.refuse_as_damaged("an id is out of range, or used twice");
    taken[entity.index] = true;
  };
  std::ranges::for_each(ids.free_ids, take);
  for (const std::span<const Entity> some : living) std::ranges::for_each(some, take);
}

StoredTableHead read_table_head(FrameReader& in, TypeTable& types) {
  StoredTableHead head;
  std::set<std::string_view> names{type_id<Entity>->name()};
  for (std::size_t left = in.get_count(1); left > 0; --left) {
    in.claim(bytes_per_column);
    head.components.push_back(&read_component_type(in, types));
    if (!names.insert(head.components.back()->name).second) in.refuse_as_damaged("a table has a component twice");
  }
  head.rows = in.get_count(sizeof(Entity));
  if (head.rows == 0) in.refuse_as_damaged("a table is empty");
  return head;
}

std::span<const std::byte> read_chunk(FrameReader& in, const TypeDescription& type, std::size_t rows) {
  if (is_empty_struct(type)) return {};
  return in.version() < 2 ? in.get_bytes(rows * type.size) : in.get_sized();
}

StoredResource read_stored_resource(FrameReader& in, TypeTable& types) {
  if (in.version() >= 2) return {&types.get(), in.get<std::uint8_t>() != 0, in.get_sized()};
  std::string name = in.get_text();
  const std::span bytes = in.get_sized();
  return {&types.add_undescribed(std::move(name), bytes.size()), false, bytes};
}

StoredInbox read_stored_inbox(FrameReader& in, TypeTable& types) {
  StoredInbox inbox{in.get_text(), 0, {}};
  in.claim(sizeof(State::Unread) + inbox.system.size());
  EncodedValues& events = inbox.events;
  if (in.version() >= 2) {
    inbox.fingerprint = in.get<std::uint64_t>();
    events = {&types.get(), in.get<std::uint64_t>(), in.get_sized()};
  } else {
    std::string name = in.get_text();
    events = {&types.add_undescribed(std::move(name), in.get<std::uint64_t>()), 0, in.get_sized()};
    events.count = events.bytes.size() / std::max<std::size_t>(events.type->size, 1);
  }
  if (events.count > std::max<std::size_t>(events.bytes.size(), 1)) in.refuse_as_damaged("it has part of an event");
  return inbox;
}

EncodedValues read_stored_result(FrameReader& in, TypeTable& types) { return {&types.get(), 1, in.get_sized()}; }

std::int64_t read_due_tick(FrameReader& in, const Progress& progress) {
  const auto due = in.get<std::int64_t>();
  if (due <= progress.moment.tick) in.refuse_as_damaged("a job is overdue");
  in.claim(sizeof(DueJob) + sizeof(DueJob::Work));
  return due;
}

}  // namespace tw::detail
