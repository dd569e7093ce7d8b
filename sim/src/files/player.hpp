#pragma once

#include <map>

#include "engine.hpp"
#include "files/recording_reader.hpp"
#include "files/value_reader.hpp"

namespace tw::detail {

/// Gives an engine a recording's ticks, and checks the engine against it.
class Player final : public RecordingReader<State, TickInput> {
 public:
  Player(FrameReader file, std::string_view app, Engine& engine);

  double next_rate() { return next().rate; }
  const TickInput& next_input();

  /// Call it once the engine has run that tick. Throws if the recording shows that it came out differently.
  void advance();

 private:
  struct MessageType {
    TypeId type;
    std::optional<Migration> migration{};  // Once the file has described it.
  };

  State read_state() override;
  TickInput read_messages() override;
  void read_program() override;
  void read_types() override;

  Engine& engine_;
  ValueReader values_{in_};
  std::deque<TypeTable> tables_;
  std::map<std::string, MessageType> message_types_;
  std::int64_t last_good_ = 0;  // The last tick that is known to be right.
};

}  // namespace tw::detail
