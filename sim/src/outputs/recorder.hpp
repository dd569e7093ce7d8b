#pragma once

#include <map>
#include <set>

#include "engine.hpp"
#include "files/stream_writer.hpp"

namespace tw::detail {

/// Records an engine's ticks, for the ticking thread.
///
/// A recording is a list of *takes*: a state, and ticks that follow from it. A tick that the present take holds is not
/// recorded again, though a correction to it is. A tick that is neither in the take nor next after it starts another
/// take.
class Recorder {
 public:
  /// Writes the engine's state. An older file is replaced once that is done.
  Recorder(const std::filesystem::path& file, const FileInfo& info, Engine& engine);

  /// Call these before and after each tick that belongs in the recording. outputs.hpp defines `fresh`.
  void begin_tick();
  void end_tick(const TickInput& input, bool fresh, std::optional<std::int64_t> confirmed);

  /// Records that a tick's input has been replaced.
  void correct(std::int64_t tick, const MessageList& messages);

  /// The ticks after this one are predictions, which a replay leaves out unless they are confirmed later.
  void confirm(std::int64_t tick);

  /// The ticks after the present are dropped.
  void drop_future();

  /// The engine's states no longer follow from the present take.
  void note_break() { broken_ = true; }

  /// The last tick of the take, if the engine is within it.
  std::optional<std::int64_t> end_of_present_take() const;

  bool failed() const { return out_.failed(); }

  /// Writes what is left, and throws if anything failed.
  void finish();

 private:
  State capture();
  void end_take();
  void start_take();
  void write_confirmed(std::int64_t tick);
  void describe_new_types(const MessageList& messages);
  void write_messages(const MessageList& messages);
  void write_hashes_up_to(std::int64_t tick);

  Engine& engine_;
  StreamWriter out_;
  std::int64_t start_;  // The take holds the ticks after this one, up to `last_`.
  std::int64_t last_;
  std::int64_t settled_;                   // The ticks after this one have not run since they were corrected.
  std::int64_t farthest_retracted_ = 0;    // A reader will have read this far ahead.
  std::optional<std::int64_t> confirmed_;  // The confirmed tick as last written in this take.
  bool broken_ = false;
  bool program_is_written_ = false;
  std::size_t components_described_ = 0;
  std::set<const void*> messages_described_;  // By `TypeId::address`.

  // A correction voids the hashes from its tick on, so they wait for as many ticks as corrections have gone back.
  std::map<std::int64_t, Digests::Parts> unwritten_hashes_;
  std::int64_t hash_delay_ = 0;
  bool last_is_hashed_ = true;
  Bytes scratch_;
};

}  // namespace tw::detail
