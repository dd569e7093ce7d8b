#pragma once

#include <map>
#include <optional>

#include "engine.hpp"
#include "files/frames.hpp"

namespace tw::detail {

/// Reads a recording one tick ahead of an engine, and checks the engine against it.
class Player {
 public:
  Player(const std::filesystem::path& file, std::string_view app, Engine& engine);

  /// The state to begin from. Call it once, and first.
  State read_start();

  bool done() const { return done_; }

  /// The state to restore before the next tick, if the recorded run jumped there.
  std::optional<State> take_jump() { return std::exchange(jump_, std::nullopt); }

  /// Of the next tick.
  const TickInput& input() const { return input_; }

  /// Call it once the engine has run that tick. Throws if the recording shows that it came out differently.
  void advance() { read_on(true); }

 private:
  void read_on(bool ticked);
  void read_tick();
  void check_hashes();

  FrameReader in_;
  Engine& engine_;
  std::map<std::string, TypeId> message_types_;
  std::optional<State> jump_;
  TickInput input_;
  double rate_ = 0;             // As of the entries read.
  std::int64_t last_good_ = 0;  // The last tick that is known to be right.
  bool done_ = false;
};

}  // namespace tw::detail
