#include "files/recorder.hpp"

#include <tickwork/runtime/detail/thread_setup.hpp>

#include "files/file_header.hpp"
#include "files/state_codec.hpp"
#include "world/padding.hpp"

namespace tw::detail {
namespace {

constexpr Duration flush_period = std::chrono::milliseconds(250);

/// Past either of these, ticks wait for the disk: the alternative is to lose input or to use up all memory.
constexpr std::size_t max_waiting_pieces = 4;
constexpr std::size_t max_waiting_bytes = std::size_t{64} << 20;

/// Hashing reads the whole world, so a large one is hashed less often, though at least this often.
constexpr std::size_t entities_hashed_a_tick = 20'000;
constexpr std::size_t max_unhashed_ticks = 60;

}  // namespace

Recorder::Recorder(const std::filesystem::path& file, const FileInfo& info, Engine& engine)
    : engine_(engine), last_tick_(engine.present()), out_(file) {
  write_header(out_, info);
  write_state(out_, engine.capture());
  out_.commit();
  writer_ = std::jthread([this](const std::stop_token& stop) { write_pieces(stop); });
}

void Recorder::before_tick() {
  if (last_tick_ == engine_.present()) return;
  put(Entry::state);
  hand_over(engine_.capture());
  last_tick_ = engine_.present();
  unhashed_ticks_ = 0;
}

bool Recorder::add_tick(const TickInput& input) {
  put(Entry::tick);
  put(engine_.progress().rate);
  put_count(input.messages.size());
  for (std::size_t i = 0; i < input.messages.size(); ++i) {
    const Message message = input.messages[i];
    put_text(message.type()->name());
    put_sized(without_padding(message.type(), {static_cast<const std::byte*>(message.bytes()), message.type()->size},
                              scratch_));
  }
  last_tick_ = engine_.present();
  if (++unhashed_ticks_ >= std::min(engine_.store().size() / entities_hashed_a_tick, max_unhashed_ticks)) add_hashes();
  return hand_over();
}

void Recorder::finish() {
  if (unhashed_ticks_ > 0 && last_tick_ == engine_.present() && !engine_.failed()) add_hashes();
  hand_over();
  writer_ = {};
  if (failure_) std::rethrow_exception(failure_);
  out_.finish();
}

void Recorder::write(std::span<const std::byte> bytes) { entries_.insert(entries_.end(), bytes.begin(), bytes.end()); }

void Recorder::add_hashes() {
  const Digests digests = engine_.digests();
  put(Entry::hashes);
  put_count(digests.parts().size());
  for (const auto& [name, hash] : digests.parts()) {
    put_text(name);
    put(hash);
  }
  unhashed_ticks_ = 0;
}

bool Recorder::hand_over(std::optional<State> state) {
  const auto has_room = [this] {
    return failure_ || (waiting_.size() < max_waiting_pieces && waiting_.back().bytes.size() < max_waiting_bytes);
  };
  std::unique_lock lock(mutex_);
  if (!has_room()) changed_.notify_all();
  changed_.wait(lock, has_room);
  waiting_.back().bytes.insert(waiting_.back().bytes.end(), entries_.begin(), entries_.end());
  entries_.clear();
  if (state) {
    waiting_.back().state = std::move(state);
    waiting_.emplace_back();
    changed_.notify_all();
  }
  return !failure_;
}

void Recorder::write_pieces(const std::stop_token& stop) {
  set_up_thread("tw recorder", ThreadRole::paced);
  std::unique_lock lock(mutex_);
  for (bool last = false; !last && !failure_; changed_.notify_all()) {
    changed_.wait_for(lock, stop, flush_period,
                      [this] { return waiting_.size() > 1 || waiting_.back().bytes.size() >= max_waiting_bytes; });
    last = stop.stop_requested();
    std::vector<Piece> pieces = std::exchange(waiting_, std::vector<Piece>(1));
    lock.unlock();
    std::exception_ptr failure;
    try {
      for (const Piece& piece : pieces) {
        out_.write(piece.bytes);
        if (piece.state) write_state(out_, *piece.state);
      }
      out_.flush();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    failure_ = failure;
  }
}

}  // namespace tw::detail
