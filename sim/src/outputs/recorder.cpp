#include "outputs/recorder.hpp"

#include <algorithm>

#include "files/file_header.hpp"
#include "files/limit_warnings.hpp"
#include "files/program.hpp"
#include "files/recording_entry.hpp"
#include "files/type_table.hpp"
#include "values/encoding.hpp"

namespace tw::detail {
namespace {

/// Hashing reads the whole world, so a large one is hashed less often, though at least every 60th tick.
bool is_hashed(std::int64_t tick, std::size_t entities) {
  constexpr std::size_t entities_hashed_per_tick = 20'000;
  const auto period = static_cast<std::int64_t>(std::max<std::size_t>(entities / entities_hashed_per_tick, 1));
  return tick % 60 == 0 || (period < 60 && tick % period == 0);
}

}  // namespace

Recorder::Recorder(const std::filesystem::path& file, const FileInfo& info, Engine& engine)
    : engine_(engine), out_(file, info, capture()), start_(engine.present()), last_(start_), settled_(start_) {}

void Recorder::begin_tick() {
  if (!end_of_present_take()) start_take();
}

std::optional<std::int64_t> Recorder::end_of_present_take() const {
  if (broken_ || engine_.present() < start_ || engine_.present() > last_) return std::nullopt;
  return last_;
}

void Recorder::end_tick(const TickInput& input, bool fresh, std::optional<std::int64_t> confirmed) {
  const std::int64_t tick = engine_.present();
  if (tick <= last_ && !fresh) return;
  settled_ = tick;
  if (!std::exchange(program_is_written_, true)) {
    out_.put(Entry::program);
    write_program(out_, engine_);
  }
  describe_new_types(input.messages);
  if (tick > last_) {
    if (confirmed && *confirmed < tick) write_confirmed(std::clamp(*confirmed, start_, last_));
    last_ = tick;
    out_.put(Entry::tick);
    out_.put(engine_.progress().rate);
    write_messages(input.messages);
  }
  if (confirmed_) confirm(confirmed.value_or(tick));
  const bool hashed = is_hashed(tick, engine_.store().entities.size());
  if (hashed) unwritten_hashes_[tick] = engine_.digests().parts();
  last_is_hashed_ = hashed && tick == last_;
  write_hashes_up_to(last_ - hash_delay_);
  out_.hand_over();
}

void Recorder::correct(std::int64_t tick, const MessageList& messages) {
  if (broken_ || tick > last_) return;
  if (tick <= start_ || std::max(last_, farthest_retracted_) - tick >= amendable_ticks) {
    broken_ = true;
    return;
  }
  describe_new_types(messages);
  out_.put(Entry::correction);
  out_.put(static_cast<std::uint16_t>(last_ - tick));
  write_messages(messages);
  out_.hand_over();
  unwritten_hashes_.erase(unwritten_hashes_.lower_bound(tick), unwritten_hashes_.end());
  settled_ = std::min(settled_, tick - 1);
  hash_delay_ = std::clamp(last_ - tick + 1, hash_delay_, amendable_ticks - 1);
  last_is_hashed_ = false;
}

void Recorder::confirm(std::int64_t tick) {
  if (!confirmed_ || broken_) return;
  write_confirmed(std::clamp(tick, start_, last_));
  out_.hand_over();
}

void Recorder::drop_future() {
  const std::int64_t present = engine_.present();
  if (broken_ || present >= last_) return;
  broken_ = confirmed_ != present || last_ - present >= amendable_ticks;
  if (broken_) return;

  // Only predictions go, so the take can go on without them.
  unwritten_hashes_.erase(unwritten_hashes_.upper_bound(present), unwritten_hashes_.end());
  write_hashes_up_to(present);
  out_.put(Entry::retraction);
  farthest_retracted_ = std::max(farthest_retracted_, std::exchange(last_, present));
  settled_ = std::min(settled_, present);
  confirmed_.reset();
  last_is_hashed_ = false;
}

void Recorder::write_confirmed(std::int64_t tick) {
  if (std::exchange(confirmed_, tick) == tick) return;
  out_.put(Entry::predictions);
  out_.put(static_cast<std::uint16_t>(std::min(last_ - tick, amendable_ticks)));
}

void Recorder::finish() {
  if (!engine_.failed()) {
    if (broken_) start_take();  // So that a replay ends as the run did.
    // A take whose ticks were all retracted has none to hash.
    const bool ends_on_a_tick = engine_.present() == last_ && last_ > start_;
    if (!last_is_hashed_ && ends_on_a_tick) unwritten_hashes_[last_] = engine_.digests().parts();
  }
  end_take();
  out_.finish();
}

State Recorder::capture() {
  State state = engine_.capture();
  warn_of_broken_limits(state, *engine_.warnings());
  return state;
}

/// Ticks that a correction has changed, and that never ran again, are left out as predictions are. Their input may hold
/// the result of a job that the corrected tick no longer starts.
void Recorder::end_take() {
  write_hashes_up_to(last_);
  if (settled_ < confirmed_.value_or(last_)) write_confirmed(settled_);
}

void Recorder::start_take() {
  end_take();
  out_.put(Entry::state);
  out_.hand_over(capture());
  start_ = last_ = settled_ = engine_.present();
  broken_ = false;
  confirmed_.reset();
  farthest_retracted_ = 0;
  last_is_hashed_ = true;
}

/// Describes the types of `messages`, and of the world's components, that the file does not have yet.
void Recorder::describe_new_types(const MessageList& messages) {
  std::vector<TypeId> types;
  const std::deque<Component>& components = engine_.store().entities.tables().components().all();
  for (; components_described_ < components.size(); ++components_described_)
    types.push_back(components[components_described_].type());
  for (std::size_t i = 0; i < messages.size(); ++i) {
    if (messages_described_.insert(messages[i].type().address()).second) types.push_back(messages[i].type());
  }
  if (types.empty()) return;

  TypeTableWriter table;
  for (const TypeId type : types) table.add(type->description());
  out_.put(Entry::types);
  table.write(out_);
  out_.put_count(types.size());
  for (const TypeId type : types) table.put(out_, type->description());
}

void Recorder::write_messages(const MessageList& messages) {
  out_.put_count(messages.size());
  for (std::size_t i = 0; i < messages.size(); ++i) {
    if (engine_.schedule().has_reader(messages[i].type()))
      warn_of_broken_limits(messages[i].type(), messages[i].bytes(), 1, *engine_.warnings());
    out_.put_text(messages[i].type()->name());
    out_.put_sized(encoded(messages[i], scratch_));
  }
}

void Recorder::write_hashes_up_to(std::int64_t tick) {
  while (!unwritten_hashes_.empty() && unwritten_hashes_.begin()->first <= tick) {
    const auto hashes = unwritten_hashes_.extract(unwritten_hashes_.begin());
    out_.put(Entry::hashes);
    out_.put(static_cast<std::uint16_t>(last_ - hashes.key()));
    out_.put_count(hashes.mapped().size());
    for (const auto& [name, hash] : hashes.mapped()) {
      out_.put_text(name);
      out_.put(hash);
    }
  }
}

}  // namespace tw::detail
