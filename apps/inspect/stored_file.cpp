#include "inspect/stored_file.hpp"

#include <set>

#include "files/program.hpp"

namespace inspect {
namespace {

using tw::detail::chunk_rows;
using tw::detail::FrameReader;
using tw::detail::TypeTable;

StoredTable read_table(FrameReader& in, TypeTable& types, ValueDecoder& decoder) {
  const tw::detail::StoredTableHead head = tw::detail::read_table_head(in, types);
  const auto read_column = [&](const tw::TypeDescription& type) {
    std::vector<StoredValues> chunks;
    for (std::size_t first = 0; first < head.rows; first += chunk_rows) {
      const std::size_t rows = std::min(chunk_rows, head.rows - first);
      chunks.push_back(decoder.decode(type, tw::detail::read_chunk(in, type, rows), rows));
    }
    return chunks;
  };
  StoredTable table;
  for (const StoredValues& ids : read_column(tw::describe<tw::Entity>())) {
    for (std::size_t row = 0; row < ids.size(); ++row) table.ids.push_back(ids[row].entity());
  }
  for (const tw::TypeDescription* component : head.components) table.columns.push_back(read_column(*component));
  return table;
}

StoredValues read_resource(FrameReader& in, TypeTable& types, ValueDecoder& decoder) {
  const auto [type, saved_itself, bytes] = tw::detail::read_stored_resource(in, types);
  return decoder.decode(saved_itself ? types.add_undescribed(type->name, bytes.size()) : *type, bytes);
}

StoredValues decode_events(const tw::detail::StoredEvents& events, ValueDecoder& decoder) {
  return decoder.decode(*events.type, events.bytes, events.count);
}

}  // namespace

std::vector<tw::ValueView> StoredTable::components_at(std::size_t row) const {
  std::vector<tw::ValueView> components;
  components.reserve(columns.size());
  for (const std::vector<StoredValues>& column : columns)
    components.push_back(column[row / chunk_rows][row % chunk_rows]);
  return components;
}

std::vector<StoredEntity> entities_of(const StoredState& state, std::optional<tw::Entity> only) {
  std::vector<StoredEntity> entities;
  for (const StoredTable& table : state.tables) {
    for (std::size_t row = 0; row < table.ids.size(); ++row) {
      const tw::Entity id = table.ids[row];
      if (!only || id == only || *only == tw::Entity{id.index, 0}) entities.push_back({id, &table, row});
    }
  }
  std::ranges::sort(entities, {}, &StoredEntity::id);
  return entities;
}

StoredFile::StoredFile(FrameReader file) : RecordingReader(std::move(file)), info_(tw::detail::read_header(in_)) {
  if (in_.version() < 2) message_tables_.emplace_back(in_);
  state_ = info_.is_recording ? read_start() : read_state();
  last_tick_ = state_.progress.moment.tick;
  if (!info_.is_recording) read_end_of_save();
}

StoredState StoredFile::read_state() {
  StoredState state{tw::detail::read_progress(in_)};
  TypeTable types(in_);
  ValueDecoder decoder(in_);
  state.ids = tw::detail::read_ids(in_);
  for (std::size_t left = in_.get_count(1); left > 0; --left) state.tables.push_back(read_table(in_, types, decoder));
  std::vector<std::span<const tw::Entity>> living;
  living.reserve(state.tables.size());
  for (const StoredTable& table : state.tables) living.emplace_back(table.ids);
  check_ids(in_, state.ids, living);

  std::set<std::string> names;
  for (std::size_t left = in_.get_count(1); left > 0; --left) {
    if (!names.insert(state.resources.emplace_back(read_resource(in_, types, decoder)).type().name).second)
      in_.refuse_as_damaged("it has a resource twice");
  }
  for (std::size_t left = in_.get_count(1); left > 0; --left) {
    const tw::detail::StoredInbox inbox = read_stored_inbox(in_, types);
    if (inbox.events.count > 0) state.unread.push_back({inbox.system, decode_events(inbox.events, decoder)});
  }
  for (std::size_t left = count_since_format_2(in_); left > 0; --left)
    state.due_jobs.push_back(
        {read_due_tick(in_, state.progress), decode_events(read_stored_result(in_, types), decoder)});
  return state;
}

void StoredFile::read_end_of_save() {
  next_rate_ = read_rate(in_);
  TypeTable types(in_);
  ValueDecoder decoder(in_);
  for (std::size_t left = count_since_format_2(in_); left > 0; --left)
    answers_.push_back(decode_events(read_stored_result(in_, types), decoder));
  in_.expect_end();
}

std::vector<StoredValues> StoredFile::read_messages() {
  std::vector<StoredValues> messages;
  for (std::size_t left = in_.get_count(1); left > 0; --left) {
    const std::string name = in_.get_text();
    const std::span bytes = in_.get_sized();
    const tw::TypeDescription*& type = message_types_[name];
    if (!type && in_.version() >= 2) in_.refuse_as_damaged("it uses a type that it does not describe");
    if (!type) type = &message_tables_[0].add_undescribed(name, bytes.size());
    messages.push_back(message_decoder_.decode(*type, bytes));
  }
  return messages;
}

void StoredFile::read_program() { program_ = tw::detail::read_program(in_); }

void StoredFile::read_types() {
  TypeTable& table = message_tables_.emplace_back(in_);
  for (std::size_t left = in_.get_count(1); left > 0; --left) {
    const tw::TypeDescription& type = table.get();
    message_types_[type.name] = &type;
  }
}

std::optional<StoredTick> StoredFile::take_tick() {
  if (done()) return std::nullopt;
  std::optional<StoredState> jump = take_jump();
  last_tick_ = (jump ? jump->progress.moment.tick : last_tick_) + 1;
  StoredTick tick{std::move(jump), last_tick_, next().rate, std::move(next().input), std::move(next().hashes)};
  pop();
  return tick;
}

}  // namespace inspect
