#pragma once

#include <map>

#include "engine.hpp"
#include "files/recording_reader.hpp"
#include "files/value_reader.hpp"

namespace tw::detail {

/// Whether the systems and resources that a recording names must be the engine's.
enum class ProgramCheck : std::uint8_t { compare, skip };

/// Feeds a recording's ticks to an engine, and checks the results against the recorded hashes.
class Player final : public RecordingReader<State, TickInput> {
 public:
  Player(FrameReader file, std::string_view app, Engine& engine, ProgramCheck check);

  double next_rate() { return next().rate; }
  const TickInput& next_input();

  /// Call this once the engine has run the tick of `next_input`. Throws if the recording shows that it came out
  /// differently.
  void advance();

  /// Passes over that many ticks, with the jumps before them.
  void skip(std::int64_t ticks);

 private:
  struct MessageType {
    TypeId type;
    std::optional<Migration> migration{};  // Set once the file has described the type.
  };

  State read_state() override;
  TickInput read_messages() override;
  void read_program() override;
  void read_types() override;

  Engine& engine_;
  ProgramCheck check_;
  ValueReader values_{in_};
  std::deque<TypeTable> tables_;
  std::map<std::string, MessageType> message_types_;
  std::int64_t last_good_ = 0;  // The last tick that is known to be right.
};

}  // namespace tw::detail
