#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

#include <tickwork/sim/file_info.hpp>

#include "engine.hpp"
#include "files/frames.hpp"

namespace tw::detail {

/// Streams an engine's ticks to a file. The ticking thread only appends to memory; a thread of the recorder's own
/// compresses and writes that four times a second. Its functions are for the ticking thread.
class Recorder final : ByteSink {
 public:
  /// Writes the engine's state. An older file is replaced once that is done.
  Recorder(const std::filesystem::path& file, const FileInfo& info, Engine& engine);

  /// The engine's state no longer follows from the ticks recorded, even if its tick does.
  void note_break() { last_tick_.reset(); }

  /// Call these round each new tick. The second returns false once writing has failed.
  void before_tick();
  bool add_tick(const TickInput& input);

  /// Writes what is left, and throws if anything failed.
  void finish();

 private:
  /// A stretch of the stream: bytes, and then perhaps a state, which the writing thread turns into bytes.
  struct Piece {
    Bytes bytes;
    std::optional<State> state;
  };

  void write(std::span<const std::byte> bytes) override;
  void add_hashes();
  bool hand_over(std::optional<State> state = {});
  void write_pieces(const std::stop_token& stop);

  Engine& engine_;
  std::optional<std::int64_t> last_tick_;
  std::size_t unhashed_ticks_ = 0;
  Bytes entries_;
  Bytes scratch_;

  FrameWriter out_;  // The writing thread's, while that runs.
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<Piece> waiting_{1};  // The last has no state.
  std::exception_ptr failure_;
  std::jthread writer_;
};

}  // namespace tw::detail
