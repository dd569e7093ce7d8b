#include "files/stream_writer.hpp"

#include <tickwork/runtime/detail/system.hpp>

#include "files/file_header.hpp"
#include "files/state_codec.hpp"

namespace tw::detail {
namespace {

constexpr Duration flush_period = std::chrono::milliseconds(250);

/// Past either of these, ticks wait for the disk: the alternative is to lose input or to use up all memory.
constexpr std::size_t max_waiting_pieces = 4;
constexpr std::size_t max_waiting_bytes = std::size_t{64} << 20;

}  // namespace

StreamWriter::StreamWriter(const std::filesystem::path& file, const FileInfo& info, const State& start) : file_(file) {
  write_header(out_, info);
  write_state(out_, start);
  out_.flush();
  file_.commit();
  writer_ = std::jthread([this] { write_pieces(); });
}

StreamWriter::~StreamWriter() { end_writer(); }

void StreamWriter::end_writer() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    changed_.notify_all();
  }
  writer_ = {};
}

void StreamWriter::write(std::span<const std::byte> bytes) {
  entries_.insert(entries_.end(), bytes.begin(), bytes.end());
}

void StreamWriter::finish() {
  hand_over();
  end_writer();
  if (failure_) std::rethrow_exception(failure_);
  out_.finish();
  file_.commit();
}

void StreamWriter::hand_over(std::optional<State> state) {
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
  failed_ = failure_ != nullptr;
}

void StreamWriter::write_pieces() {
  os::set_thread_name("tw recorder");
  std::unique_lock lock(mutex_);
  for (bool last = false; !last && !failure_; changed_.notify_all()) {
    changed_.wait_for(lock, flush_period, [this] {
      return closing_ || waiting_.size() > 1 || waiting_.back().bytes.size() >= max_waiting_bytes;
    });
    last = closing_;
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
