#pragma once

#include <deque>
#include <map>
#include <optional>

#include "engine.hpp"
#include "files/type_table.hpp"
#include "files/value_reader.hpp"

namespace tw::detail {

/// Gives an engine a recording's ticks, and checks the engine against it. It reads far enough ahead that each tick is
/// played once, with the input that it had after all its corrections.
class Player {
 public:
  Player(FrameReader file, std::string_view app, Engine& engine);

  /// The state to begin from. Call it once, and first.
  State read_start();

  bool done() const { return ahead_.empty(); }

  /// The state to restore before the next tick or after the last, if the recorded run jumped there.
  std::optional<State> take_jump() { return std::exchange(jump_, std::nullopt); }

  double next_rate() const { return ahead_.front().rate; }
  const TickInput& next_input();

  /// Call it once the engine has run that tick. Throws if the recording shows that it came out differently.
  void advance();

 private:
  struct RecordedTick {
    double rate;
    TickInput input{};
    Digests::Parts hashes{};  // Empty if it has none.
    std::uint64_t memory = 0;
  };

  struct MessageType {
    TypeId type;
    std::optional<Migration> migration{};  // Once the file has described it.
  };

  void read_ahead();
  void read_entry();
  void drop_predictions();
  void read_jump();
  std::size_t read_place();
  void read_types();
  TickInput read_messages();
  Digests::Parts read_hashes();

  FrameReader in_;
  Engine& engine_;
  ValueReader values_{in_};
  std::deque<TypeTable> tables_;
  std::map<std::string, MessageType> message_types_;
  std::deque<RecordedTick> ahead_;
  std::optional<State> jump_;
  std::optional<std::size_t> predictions_;  // How many of the last ticks ahead, if the take has any.
  bool state_is_next_ = false;              // Its entry has begun, and is read once the ticks before it are played.
  bool ended_ = false;
  std::int64_t last_good_ = 0;  // The last tick that is known to be right.
};

}  // namespace tw::detail
