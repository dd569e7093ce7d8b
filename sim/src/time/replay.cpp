#include "time/replay.hpp"

#include "files/recording_length.hpp"

namespace tw::detail {

Replay::Replay(const FrameReader& file, std::string app, Engine& engine, bool is_open)
    : Replay(file, std::move(app), engine, std::nullopt, ProgramCheck::compare) {
  if (is_open) length_ = recording_length(file_, app_);
}

Replay::Replay(FrameReader file, std::string app, Engine& engine, std::optional<std::int64_t> length,
               ProgramCheck check)
    : file_(std::move(file)),
      app_(std::move(app)),
      engine_(engine),
      length_(length),
      player_(std::make_unique<Player>(file_, app_, engine, check)) {}

std::unique_ptr<Replay> Replay::restarted() const {
  return std::unique_ptr<Replay>(new Replay(file_, app_, engine_, length_, ProgramCheck::skip));
}

State Replay::read_start() {
  State start = player_->read_start();
  if (player_->done()) start = player_->take_jump().value_or(start);
  offset_ = -start.progress.moment.tick;
  return start;
}

std::optional<ReplayProgress> Replay::progress() const {
  return length_ ? std::optional(ReplayProgress{position(), *length_}) : std::nullopt;
}

Player& Replay::player() {
  if (player_position_ <= position()) return *player_;
  auto player = std::make_unique<Player>(file_, app_, engine_, ProgramCheck::skip);
  player->read_start();
  player->skip(position());
  if (last_jump_ == position()) player->take_jump();
  player_position_ = position();
  player_ = std::move(player);
  return *player_;
}

std::optional<State> Replay::take_jump() {
  std::optional<State> state = player().take_jump();
  if (!state) return std::nullopt;
  last_jump_ = position();
  offset_ = position() - state->progress.moment.tick;
  return state;
}

void Replay::advance() {
  player_->advance();
  ++player_position_;
}

}  // namespace tw::detail
