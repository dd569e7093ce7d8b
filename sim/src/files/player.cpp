#include "files/player.hpp"

#include <fmt/format.h>

#include <tickwork/sim/replica.hpp>

#include "files/entity_reader.hpp"
#include "files/file_header.hpp"
#include "files/program.hpp"
#include "files/state_codec.hpp"

namespace tw::detail {

Player::Player(FrameReader file, std::string_view app, Engine& engine) : in_(std::move(file)), engine_(engine) {
  expect_header(in_, true, app);
  std::vector<TypeId> types{type_id<ButtonEvent>, type_id<MouseEvent>, type_id<WheelEvent>, type_id<AxisEvent>};
  for (const auto& [system, parameter] : engine.schedule().readers()) types.push_back(parameter->term.type);
  for (const TypeId type : types) {
    if (message_types_.emplace(values_.name_of(type), MessageType{type}).first->second.type == type) continue;
    in_.refuse(fmt::format("cannot be replayed, as two events are called {}: give one a `stable_name`", type->name()));
  }
  if (in_.version() < 2) tables_.emplace_back(in_);
}

State Player::read_start() {
  State start = read_state(values_, engine_);
  in_.reset_claims();
  last_good_ = start.progress.moment.tick;
  read_ahead();
  return start;
}

const TickInput& Player::next_input() {
  RecordedTick& next = ahead_.front();
  next.input.new_rate = next.rate == engine_.progress().rate ? 0 : next.rate;
  return next.input;
}

void Player::advance() {
  if (const Digests::Parts& recorded = ahead_.front().hashes; !recorded.empty()) {
    if (const std::string parts = differing_parts(recorded, engine_.digests(in_.version() < 2).parts());
        !parts.empty()) {
      throw Error(fmt::format(
          "desync in the replay of '{}': tick {} differs in {}, and tick {} was the last known to be right; use the "
          "version that recorded it, or look for a system that is not repeatable",
          in_.name(), engine_.present(), excerpt(parts), last_good_));
    }
    last_good_ = engine_.present();
  }
  in_.reset_claims(in_.claimed() - ahead_.front().memory);
  ahead_.pop_front();
  read_ahead();
}

void Player::read_ahead() {
  try {
    while (!ended_ && std::ssize(ahead_) <= amendable_ticks && (!state_is_next_ || ahead_.empty())) {
      if (state_is_next_) {
        read_jump();
      } else if (in_.at_end()) {
        ended_ = true;
      } else {
        read_entry();
      }
    }
  } catch (const CutShort&) {
    ended_ = true;  // The whole entries before it are played.
  }
  if (ended_) drop_predictions();
  // In these, a state with no tick after it stood before one that was lost, and is not how the run ended.
  if (done() && (in_.cut_short() || in_.version() < 2)) jump_.reset();
}

/// An entry takes effect only once it has been read whole.
void Player::read_entry() {
  const std::uint64_t claimed_before = in_.claimed();
  const auto entry = in_.get<Entry>();
  std::size_t place = ahead_.size();
  if (entry == Entry::state) {
    drop_predictions();
    state_is_next_ = true;
    return;
  }
  if (entry == Entry::retraction && in_.version() >= 2) {
    drop_predictions();
    return;
  }
  if (entry == Entry::predictions && in_.version() >= 2) {
    predictions_ = in_.get<std::uint16_t>();
    return;
  }
  if (entry == Entry::program && in_.version() >= 2) {
    expect_program(in_, engine_);
    return;
  }
  if (entry == Entry::types && in_.version() >= 2) {
    read_types();
    return;
  }
  if (entry == Entry::tick) {
    ahead_.push_back({read_rate(in_), read_messages()});
    if (predictions_) ++*predictions_;
  } else if (entry == Entry::hashes) {
    place = read_place();
    ahead_[place].hashes = read_hashes();
  } else if (entry == Entry::correction && in_.version() >= 2) {
    place = read_place();
    ahead_[place].input = read_messages();
    for (std::size_t later = place; later < ahead_.size(); ++later) ahead_[later].hashes.clear();
  } else {
    in_.refuse_as_damaged("an entry is of no known kind");
  }
  ahead_[place].memory += in_.claimed() - claimed_before;
}

/// The ticks that were never confirmed did not happen.
void Player::drop_predictions() {
  ahead_.resize(ahead_.size() - std::min(std::exchange(predictions_, std::nullopt).value_or(0), ahead_.size()));
}

void Player::read_jump() {
  state_is_next_ = false;
  jump_ = read_state(values_, engine_);
  in_.reset_claims();
  last_good_ = jump_->progress.moment.tick;
}

/// Which of the ticks ahead an entry is for.
std::size_t Player::read_place() {
  const std::size_t back = in_.version() < 2 ? 0 : in_.get<std::uint16_t>();
  if (back >= ahead_.size() || back >= amendable_ticks) in_.refuse_as_damaged("an entry is out of place");
  return ahead_.size() - 1 - back;
}

/// Each that the program has, as a message or as a component, must be the same there.
void Player::read_types() {
  TypeTable& table = tables_.emplace_back(in_);
  const ComponentNames components(engine_, in_);
  for (std::size_t left = in_.get_count(1); left > 0; --left) {
    const TypeDescription& stored = table.get();
    if (const auto message = message_types_.find(stored.name); message != message_types_.end()) {
      message->second.migration = values_.migration(stored, message->second.type);
    } else if (const TypeId component = components.find(stored.name)) {
      values_.migration(stored, component);
    }
  }
}

TickInput Player::read_messages() {
  TickInput input;
  for (std::size_t left = in_.get_count(1); left > 0; --left) {
    const auto known = message_types_.find(in_.get_text());
    const std::span bytes = in_.get_sized();
    if (known == message_types_.end()) continue;  // Nothing reads it, so it changes nothing.
    auto& [type, migration] = known->second;
    if (!migration && in_.version() >= 2) in_.refuse_as_damaged("it uses a type that it does not describe");
    if (!migration) migration = values_.migration(tables_[0].add_undescribed(known->first, bytes.size()), type);
    in_.claim(sizeof(Message));
    input.add({type, values_.read(*migration, bytes).data()});
  }
  return input;
}

Digests::Parts Player::read_hashes() {
  Digests::Parts hashes;
  for (std::size_t left = in_.get_count(1); left > 0; --left) {
    const std::string name = in_.get_text();
    in_.claim(name.size() + sizeof(Digests::Parts::value_type));
    hashes[name] = in_.get<std::uint64_t>();
  }
  return hashes;
}

}  // namespace tw::detail
