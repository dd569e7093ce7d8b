#include "inspect/stored_file.hpp"

#include <set>

#include "files/program.hpp"
#include "files/state_walk.hpp"

namespace inspect {
namespace {

using tw::detail::chunk_rows;
using tw::detail::EncodedValues;
using tw::detail::FrameReader;
using tw::detail::TypeTable;

StoredValues decode_all(const EncodedValues& values, ValueDecoder& decoder) {
  return decoder.decode(*values.type, values.bytes, values.count);
}

/// Reads one state, and decodes all its values.
class StateDecoder final : private tw::detail::StateVisitor {
 public:
  explicit StateDecoder(FrameReader& in) : in_(in) {}

  StoredState read() && {
    walk_state(in_, state_.progress, types_, *this);
    std::vector<std::span<const tw::Entity>> living;
    living.reserve(state_.tables.size());
    for (const StoredTable& table : state_.tables) living.emplace_back(table.ids);
    check_ids(in_, state_.ids, living);
    return std::move(state_);
  }

 private:
  void on_ids(tw::detail::StoredIds&& ids) override { state_.ids = std::move(ids); }

  void on_table(std::size_t columns) override { state_.tables.emplace_back().columns.resize(columns - 1); }

  void on_chunk(std::size_t column, const EncodedValues& chunk) override {
    StoredTable& table = state_.tables.back();
    StoredValues values = decode_all(chunk, decoder_);
    if (column > 0) {
      table.columns[column - 1].push_back(std::move(values));
    } else {
      for (std::size_t row = 0; row < values.size(); ++row) table.ids.push_back(values[row].entity());
    }
  }

  void on_resource(const tw::detail::StoredResource& resource) override {
    const auto& [type, saved_itself, bytes] = resource;
    state_.resources.push_back(
        decoder_.decode(saved_itself ? types_.add_undescribed(type->name, bytes.size()) : *type, bytes));
    if (!resource_names_.insert(type->name).second) in_.refuse_as_damaged("it has a resource twice");
  }

  void on_inbox(const tw::detail::StoredInbox& inbox) override {
    if (inbox.events.count > 0) state_.unread.push_back({inbox.system, decode_all(inbox.events, decoder_)});
  }

  void on_due_job(std::int64_t due, const EncodedValues& result) override {
    state_.due_jobs.push_back({due, decode_all(result, decoder_)});
  }

  FrameReader& in_;
  StoredState state_{tw::detail::read_progress(in_)};
  TypeTable types_{in_};  // It follows the progress in the file, and so must follow `state_` here.
  ValueDecoder decoder_{in_};
  std::set<std::string> resource_names_;
};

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

StoredState StoredFile::read_state() { return StateDecoder(in_).read(); }

void StoredFile::read_end_of_save() {
  next_rate_ = read_rate(in_);
  TypeTable types(in_);
  ValueDecoder decoder(in_);
  for (std::size_t left = count_since_format_2(in_); left > 0; --left)
    answers_.push_back(decode_all(read_stored_result(in_, types), decoder));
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
