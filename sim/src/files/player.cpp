#include "files/player.hpp"

#include <fmt/format.h>

#include <tickwork/sim/replica.hpp>

#include "files/entity_reader.hpp"
#include "files/excerpt.hpp"
#include "files/program.hpp"
#include "files/state_codec.hpp"
#include "world/field_edit.hpp"

namespace tw::detail {

Player::Player(FrameReader file, std::string_view app, Engine& engine, ProgramCheck check)
    : RecordingReader(std::move(file)), engine_(engine), check_(check) {
  expect_header(in_, true, app);
  std::vector<TypeId> types{type_id<ButtonEvent>, type_id<MouseEvent>, type_id<WheelEvent>, type_id<AxisEvent>,
                            type_id<FieldEdit>};
  for (const auto& [system, parameter] : engine.schedule().readers()) types.push_back(parameter->term.type);
  for (const TypeId type : types) {
    if (message_types_.emplace(values_.name_of(type), MessageType{type}).first->second.type == type) continue;
    in_.refuse(fmt::format("cannot be replayed, as two events are called {}: give one a `stable_name`", type->name()));
  }
  if (in_.version() < 2) tables_.emplace_back(in_);
}

const TickInput& Player::next_input() {
  RecordedTick& tick = next();
  tick.input.new_rate = tick.rate == engine_.progress().rate ? 0 : tick.rate;
  return tick.input;
}

void Player::advance() {
  if (const Digests::Parts& recorded = next().hashes; !recorded.empty()) {
    if (const std::string parts = differing_hashes(recorded, engine_.digests(in_.version() < 2).parts());
        !parts.empty()) {
      throw Error(fmt::format(
          "desync in the replay of '{}': tick {} differs in {}, and tick {} was the last known to be right; use the "
          "version that recorded it, or look for a direct change to the world or a system that is not repeatable",
          in_.name(), engine_.present(), excerpt(parts), last_good_));
    }
    last_good_ = engine_.present();
  }
  pop();
}

void Player::skip(std::int64_t ticks) {
  for (; ticks > 0; --ticks) {
    take_jump();
    pop();
  }
}

State Player::read_state() {
  State state = detail::read_state(values_, engine_);
  last_good_ = state.progress.moment.tick;
  return state;
}

void Player::read_program() {
  if (check_ == ProgramCheck::compare) {
    expect_program(in_, engine_);
  } else {
    detail::read_program(in_);
  }
}

/// Each recorded type that the program also has, as a message or as a component, must be unchanged.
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

}  // namespace tw::detail
