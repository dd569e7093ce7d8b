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

/// Writes a recording's stream. The calling thread only appends to memory; a writer thread compresses and writes that
/// four times a second.
class StreamWriter final : public ByteSink {
 public:
  /// Writes the header and the first state. An older file is replaced once that is done.
  StreamWriter(const std::filesystem::path& file, const FileInfo& info, const State& start);
  StreamWriter(const StreamWriter&) = delete;
  StreamWriter& operator=(const StreamWriter&) = delete;
  ~StreamWriter();

  void write(std::span<const std::byte> bytes) override;

  /// Passes the bytes so far to the writer thread, followed by `state`, which that thread serialises.
  void hand_over(std::optional<State> state = {});

  /// Whether writing had failed by the last `hand_over`.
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

  NewFile file_;  // `file_` and `out_` belong to the writer thread while it runs.
  FrameWriter out_{file_};
  std::mutex mutex_;
  std::condition_variable changed_;
  bool closing_ = false;
  std::vector<Piece> waiting_{1};  // The last piece has no state.
  std::exception_ptr failure_;
  std::jthread writer_;
};

}  // namespace tw::detail
