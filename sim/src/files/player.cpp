#include "files/player.hpp"

#include <fmt/format.h>

#include "files/file_header.hpp"
#include "files/state_codec.hpp"

namespace tw::detail {

Player::Player(const std::filesystem::path& file, std::string_view app, Engine& engine) : in_(file), engine_(engine) {
  expect_header(in_, true, app);
  std::vector<TypeId> types{type_id<ButtonEvent>, type_id<MouseEvent>, type_id<WheelEvent>, type_id<AxisEvent>};
  for (System& system : engine.schedule().systems()) {
    for (const Invocation::Parameter& parameter : system.parameters()) {
      if (parameter.term.role == Role::events) types.push_back(parameter.term.type);
    }
  }
  for (const TypeId type : types) {
    if (message_types_.emplace(type->name(), type).first->second == type) continue;
    in_.refuse(fmt::format("cannot be replayed, as two events are called {}: give one a `stable_name`", type->name()));
  }
}

State Player::read_start() {
  State start = read_state(in_, engine_);
  rate_ = start.progress.rate;
  last_good_ = start.progress.moment.tick;
  read_on(false);
  return start;
}

/// Up to the next tick's entry, and that too.
void Player::read_on(bool ticked) {
  try {
    while (!in_.at_end()) {
      const auto entry = in_.get<Entry>();
      if (entry == Entry::tick) {
        read_tick();
        return;
      }
      if (entry == Entry::hashes && ticked && !jump_) {
        check_hashes();
      } else if (entry == Entry::state) {
        jump_ = read_state(in_, engine_);
        rate_ = jump_->progress.rate;
        last_good_ = jump_->progress.moment.tick;
      } else {
        in_.refuse_as_damaged("an entry is out of place");
      }
    }
  } catch (const CutShort&) {  // NOLINT(bugprone-empty-catch): the whole entries before it have been played
  }
  done_ = true;
}

void Player::read_tick() {
  input_.clear();
  in_.reset_claims();
  if (const double rate = read_rate(in_); std::exchange(rate_, rate) != rate) input_.new_rate = rate;
  for (std::size_t left = in_.get_count(1); left > 0; --left) {
    const auto type = message_types_.find(in_.get_text());
    const Bytes bytes = in_.get_sized();
    if (type == message_types_.end()) continue;  // Nothing reads it, so it changes nothing.
    expect_size(in_, type->second, bytes.size());
    if (type->second == type_id<ButtonEvent> && bytes[offsetof(ButtonEvent, down)] > std::byte{1})
      in_.refuse_as_damaged("a button is neither down nor up");
    in_.claim(sizeof(Message));
    input_.messages.push_back({type->second, bytes.data()});
  }
}

void Player::check_hashes() {
  Digests::Parts recorded;
  in_.reset_claims();
  for (std::size_t left = in_.get_count(1); left > 0; --left) {
    const std::string name = in_.get_text();
    in_.claim(name.size() + sizeof(Digests::Parts::value_type));
    recorded[name] = in_.get<std::uint64_t>();
  }
  const std::string parts = differing_parts(recorded, engine_.digests().parts());
  if (!parts.empty()) {
    throw Error(
        fmt::format("desync in the replay of '{}': tick {} differs in {}, and tick {} was the last known to be right; "
                    "use the version that recorded it, or look for a system that is not repeatable",
                    in_.name(), engine_.present(), excerpt(parts), last_good_));
  }
  last_good_ = engine_.present();
}

}  // namespace tw::detail
