// All that a save or a recording holds, read with no app.
#pragma once

#include <tickwork/sim/replica.hpp>

#include "files/recording_reader.hpp"
#include "inspect/stored_values.hpp"

namespace inspect {

struct StoredTable {
  std::vector<tw::Entity> ids;
  std::vector<std::vector<StoredValues>> columns;  ///< By component, and then by chunk.

  std::vector<tw::ValueView> components_at(std::size_t row) const;
};

struct StoredState {
  struct Unread {
    std::string system;
    StoredValues events;
  };
  struct DueJob {
    std::int64_t due;
    StoredValues result;
  };

  tw::detail::Progress progress;
  tw::detail::StoredIds ids{};
  std::vector<StoredTable> tables{};
  std::vector<StoredValues> resources{};
  std::vector<Unread> unread{};  ///< Only the inboxes that have events.
  std::vector<DueJob> due_jobs{};
};

/// Where an entity is in a state.
struct StoredEntity {
  tw::Entity id;
  const StoredTable* table;
  std::size_t row;

  std::vector<tw::ValueView> components() const { return table->components_at(row); }
};

/// Returns a state's entities, sorted by id. With `only`, it returns just that entity, and a generation of 0 matches
/// any.
std::vector<StoredEntity> entities_of(const StoredState& state, std::optional<tw::Entity> only);

struct StoredTick {
  std::optional<StoredState> jump;  ///< The state that it starts from, unless that follows from the tick before.
  std::int64_t number;
  double rate;
  std::vector<StoredValues> input;
  std::map<std::string, std::uint64_t> hashes;
};

/// A save or a recording. It refuses a damaged file, as a simulation does. A recording's ticks are read on demand.
class StoredFile final : private tw::detail::RecordingReader<StoredState, std::vector<StoredValues>> {
 public:
  explicit StoredFile(tw::detail::FrameReader file);

  std::uint32_t format() const { return in_.version(); }
  const tw::FileInfo& info() const { return info_; }

  /// The state of a save, or the first state of a recording.
  const StoredState& state() const { return state_; }

  // These apply to a save.
  std::optional<double> next_rate() const { return next_rate_; }
  const std::vector<StoredValues>& answers() const { return answers_; }

  // These apply to a recording. Once no tick is left, `take_last_state` returns the state that the run jumped to at its
  // end, if it did.
  const std::vector<tw::ProgramPart>& program() const { return program_; }
  std::optional<StoredTick> take_tick();
  std::optional<StoredState> take_last_state() { return take_jump(); }

 private:
  StoredState read_state() override;
  std::vector<StoredValues> read_messages() override;
  void read_program() override;
  void read_types() override;
  void read_end_of_save();

  tw::FileInfo info_;
  std::deque<tw::detail::TypeTable> message_tables_;
  std::map<std::string, const tw::TypeDescription*> message_types_;
  ValueDecoder message_decoder_{in_};
  StoredState state_;
  std::optional<double> next_rate_;
  std::vector<StoredValues> answers_;
  std::vector<tw::ProgramPart> program_;
  std::int64_t last_tick_ = 0;
};

}  // namespace inspect
