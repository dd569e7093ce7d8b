#pragma once

#include <memory>

#include "files/player.hpp"

namespace tw::detail {

/// A recording that an engine is playing, and the engine's *position* in it, which is a count of ticks played. Tick
/// numbers start afresh at each jump of the recorded run, so they map to positions only from the last jump on.
class Replay {
 public:
  /// Refuses a file of another program. An *open* replay knows its length, and lasts past its last tick.
  Replay(const FrameReader& file, std::string app, Engine& engine, bool is_open);

  /// The same replay, at its start. It does not compare the program again, as the app may have added to that since.
  std::unique_ptr<Replay> restarted() const;

  /// The state at position 0, for the engine to take. Call it once, before all else.
  State read_start();

  bool is_open() const { return length_.has_value(); }

  /// Nothing unless it is open.
  std::optional<ReplayProgress> progress() const;

  std::int64_t position_of(std::int64_t tick) const { return tick + offset_; }
  std::int64_t tick_at(std::int64_t position) const { return position - offset_; }

  /// The player, with the engine's next tick as its own. If the engine has gone back, it reads the file again up to
  /// there.
  Player& player();

  /// The state that the engine must take now, if the recorded run jumped here.
  std::optional<State> take_jump();

  /// Call this once the engine has run the player's next tick.
  void advance();

  /// Whether the app has changed the world directly, so that its states are no longer the recording's.
  bool is_edited() const { return is_edited_; }
  void note_edit() { is_edited_ = true; }

 private:
  Replay(FrameReader file, std::string app, Engine& engine, std::optional<std::int64_t> length, ProgramCheck check);

  std::int64_t position() const { return position_of(engine_.present()); }

  FrameReader file_;  // It stays at the start, and each player reads a copy.
  std::string app_;
  Engine& engine_;
  std::optional<std::int64_t> length_;
  std::unique_ptr<Player> player_;
  std::int64_t player_position_ = 0;
  std::int64_t offset_ = 0;
  std::optional<std::int64_t> last_jump_;  // A position.
  bool is_edited_ = false;
};

}  // namespace tw::detail
