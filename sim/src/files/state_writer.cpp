#include "files/state_codec.hpp"
#include "files/type_table.hpp"
#include "values/encoding.hpp"

namespace tw::detail {
namespace {

class StateWriter {
 public:
  explicit StateWriter(ByteSink& out) : out_(out) {}

  void write(const State& state) {
    out_.put(state.progress.moment.tick);
    out_.put(state.progress.moment.time.count());
    out_.put(state.progress.rate);
    out_.put(state.progress.seed);
    write_types(state);
    write_entities(state.entities);

    out_.put_count(state.resources.size());
    for (const auto& [type, value] : state.resources) {
      put_type(type);
      out_.put(value.type() != type);
      put_values(value);
    }
    out_.put_count(state.unread.size());
    for (const auto& [system, fingerprint, events] : state.unread) {
      out_.put_text(system);
      out_.put(fingerprint);
      put_type(events.type());
      out_.put_count(events.size());
      put_values(events);
    }
    out_.put_count(state.due_jobs.size());
    for (const DueJobRef& job : state.due_jobs) {
      out_.put(job->due());
      put_type(job->type());
      put_values(job->result());
    }
  }

  void write(const MessageList& answers) {
    for (std::size_t i = 0; i < answers.size(); ++i) types_.add(answers[i].type()->description());
    types_.write(out_);
    out_.put_count(answers.size());
    for (std::size_t i = 0; i < answers.size(); ++i) {
      put_type(answers[i].type());
      out_.put_sized(encoded(answers[i], scratch_));
    }
  }

 private:
  void write_types(const State& state) {
    for (const TableImage& table : state.entities.tables) {
      for (const TypeId type : table.archetype->types) types_.add(type->description());
    }
    for (const State::ResourceValue& resource : state.resources) types_.add(resource.type->description());
    for (const State::Unread& unread : state.unread) types_.add(unread.events.type()->description());
    for (const DueJobRef& job : state.due_jobs) types_.add(job->type()->description());
    types_.write(out_);
  }

  void write_entities(const EntityImage& image) {
    out_.put(image.format_1_order);
    out_.put_count(image.slot_count);
    out_.put_count(image.free_ids.size());
    for (const std::span<const Entity> ids : image.free_ids.pieces()) out_.write(std::as_bytes(ids));
    out_.put_count(image.tables.size());
    for (const TableImage& table : image.tables) write_table(table);
  }

  void write_table(const TableImage& image) {
    const std::span<const TypeId> types = image.archetype->types;
    out_.put_count(types.size() - 1);
    for (const TypeId type : types.subspan(1)) put_type(type);
    out_.put_count(image.rows);
    const std::span<const TypeId> stored = image.archetype->stored;
    for (std::size_t column = 0; column < stored.size(); ++column) {
      const TypeDescription& type = stored[column]->description();
      for (std::size_t chunk = 0; chunk < chunks_for(image.rows); ++chunk)
        out_.put_sized(encoded(type, image.column(column)[chunk].to->bytes, image.chunk_size(chunk), scratch_));
    }
  }

  void put_type(TypeId type) { types_.put(out_, type->description()); }
  void put_values(const Values& values) {
    out_.put_sized(encoded(values.type()->description(), values.data(), values.size(), scratch_));
  }

  ByteSink& out_;
  TypeTableWriter types_;
  Bytes scratch_;
};

}  // namespace

void write_state(ByteSink& out, const State& state) { StateWriter(out).write(state); }
void write_answers(ByteSink& out, const MessageList& answers) { StateWriter(out).write(answers); }

}  // namespace tw::detail
