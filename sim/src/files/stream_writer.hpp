#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

#include <tickwork/sim/file_info.hpp>

#include "files/frames.hpp"
#include "files/new_file.hpp"
#include "time/state.hpp"

namespace tw::detail {

/// Writes a recording's stream. The calling thread only appends to memory; a thread of this class's own compresses and
/// writes that four times a second.
class StreamWriter final : public ByteSink {
 public:
  /// Writes the header and the first state. An older file is replaced once that is done.
  StreamWriter(const std::filesystem::path& file, const FileInfo& info, const State& start);
  StreamWriter(const StreamWriter&) = delete;
  StreamWriter& operator=(const StreamWriter&) = delete;
  ~StreamWriter();

  void write(std::span<const std::byte> bytes) override;

  /// Passes what was written to the thread, and then `state`, which that turns into bytes.
  void hand_over(std::optional<State> state = {});

  /// As of the last `hand_over`.
  bool failed() const { return failed_; }

  /// Writes what is left, and throws if anything failed.
  void finish();

 private:
  struct Piece {
    Bytes bytes;
    std::optional<State> state;
  };

  void write_pieces();
  void end_writer();

  Bytes entries_;
  bool failed_ = false;

  NewFile file_;  // These two are the writing thread's, while that runs.
  FrameWriter out_{file_};
  std::mutex mutex_;
  std::condition_variable changed_;
  bool closing_ = false;
  std::vector<Piece> waiting_{1};  // The last has no state.
  std::exception_ptr failure_;
  std::jthread writer_;
};

}  // namespace tw::detail
