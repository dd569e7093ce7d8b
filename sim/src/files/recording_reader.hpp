#pragma once

#include <deque>
#include <optional>

#include "files/file_header.hpp"
#include "files/recording_entry.hpp"
#include "files/state_parts.hpp"
#include "world/state_hash.hpp"

namespace tw::detail {

/// Reads the entries of a recording, far enough ahead that each tick comes once, with the input that it had after all
/// its corrections. A derived class decodes each state into a `Jump`, and each tick's input into `Messages`.
template <class Jump, class Messages>
class RecordingReader {
 public:
  struct RecordedTick {
    double rate;
    Messages input{};
    Digests::Parts hashes{};  ///< Empty if the tick was not hashed.
    std::uint64_t memory = 0;
  };

  explicit RecordingReader(FrameReader file) : in_(std::move(file)) {}
  virtual ~RecordingReader() = default;

  /// Reads the initial state. Call it once, after the header.
  Jump read_start() {
    Jump start = read_state();
    in_.reset_claims();
    read_ahead();
    return start;
  }

  bool done() const { return ahead_.empty(); }

  /// The state to restore before the next tick or after the last, if the recorded run jumped there.
  std::optional<Jump> take_jump() { return std::exchange(jump_, std::nullopt); }

  RecordedTick& next() { return ahead_.front(); }

  /// Advances to the following tick.
  void pop() {
    in_.reset_claims(in_.claimed() - ahead_.front().memory);
    ahead_.pop_front();
    read_ahead();
  }

 protected:
  // Each reads the contents of one entry.
  virtual Jump read_state() = 0;
  virtual Messages read_messages() = 0;
  virtual void read_program() = 0;
  virtual void read_types() = 0;

  FrameReader in_;

 private:
  void read_ahead() {
    try {
      while (!ended_ && std::ssize(ahead_) <= amendable_ticks && (!state_is_next_ || ahead_.empty())) {
        if (std::exchange(state_is_next_, false)) {
          jump_ = read_state();
          in_.reset_claims();
        } else if (in_.at_end()) {
          ended_ = true;
        } else {
          read_entry();
        }
      }
    } catch (const CutShort&) {
      ended_ = true;  // The complete entries before the cut are still played.
    }
    if (ended_) drop_predictions();
    // In a truncated or format 1 file, a final state preceded a tick that was lost, so it is not how the run ended.
    if (done() && (in_.cut_short() || in_.version() < 2)) jump_.reset();
  }

  /// An entry takes effect only once it has been read whole.
  void read_entry() {
    const auto entry = in_.get<Entry>();
    if (entry < Entry::tick || entry > (in_.version() < 2 ? Entry::state : Entry::retraction))
      in_.refuse_as_damaged("an entry is of no known kind");
    if (entry == Entry::state || entry == Entry::retraction) {
      drop_predictions();
      state_is_next_ = entry == Entry::state;
    } else if (entry == Entry::predictions) {
      predictions_ = in_.get<std::uint16_t>();
    } else if (entry == Entry::program) {
      read_program();
    } else if (entry == Entry::types) {
      read_types();
    } else {
      read_about_a_tick(entry);
    }
  }

  void read_about_a_tick(Entry entry) {
    const std::uint64_t claimed_before = in_.claimed();
    const std::size_t place = entry == Entry::tick ? ahead_.size() : read_place();
    if (entry == Entry::tick) {
      ahead_.push_back({read_rate(in_), read_messages()});
      if (predictions_) ++*predictions_;
    } else if (entry == Entry::hashes) {
      ahead_[place].hashes = read_hashes();
    } else {
      ahead_[place].input = read_messages();
      for (std::size_t later = place; later < ahead_.size(); ++later) ahead_[later].hashes.clear();
    }
    ahead_[place].memory += in_.claimed() - claimed_before;
  }

  /// Reads which tick an entry refers to, as an index into `ahead_`.
  std::size_t read_place() {
    const std::size_t back = in_.version() < 2 ? 0 : in_.get<std::uint16_t>();
    if (back >= ahead_.size() || back >= amendable_ticks) in_.refuse_as_damaged("an entry is out of place");
    return ahead_.size() - 1 - back;
  }

  Digests::Parts read_hashes() {
    Digests::Parts hashes;
    for (std::size_t left = in_.get_count(1); left > 0; --left) {
      const std::string name = in_.get_text();
      in_.claim(name.size() + sizeof(Digests::Parts::value_type));
      hashes[name] = in_.get<std::uint64_t>();
    }
    return hashes;
  }

  /// The ticks that were never confirmed did not happen.
  void drop_predictions() {
    ahead_.resize(ahead_.size() - std::min(std::exchange(predictions_, std::nullopt).value_or(0), ahead_.size()));
  }

  std::deque<RecordedTick> ahead_;
  std::optional<Jump> jump_;
  // How many of the last ticks in `ahead_` are predictions, if the take has any.
  std::optional<std::size_t> predictions_;
  // A state's entry has begun. The state is read once the ticks before it have been played.
  bool state_is_next_ = false;
  bool ended_ = false;
};

}  // namespace tw::detail
