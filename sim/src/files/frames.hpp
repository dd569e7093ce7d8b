// The outer layer of saves and recordings: a stream of bytes, cut into frames that are compressed and checksummed.
// docs/file-format.md describes it.
#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <string>

#include <tickwork/runtime/error.hpp>

#include "files/byte_sink.hpp"

namespace tw::detail {

inline constexpr std::uint32_t format_version = 2;
inline constexpr std::size_t max_frame_bytes = std::size_t{1} << 20;

class FrameWriter final : public ByteSink {
 public:
  explicit FrameWriter(ByteSink& file);

  void write(std::span<const std::byte> bytes) override;

  /// Writes the pending bytes to the file as a frame.
  void flush();

  /// Flushes, and marks the stream as complete.
  void finish();

 private:
  void write_frame();

  ByteSink& file_;
  Bytes pending_;
  Bytes packed_;
  std::uint64_t chain_ = format_version;
};

/// What `FrameReader` throws at the end of a stream that was never finished.
class CutShort : public Error {
 public:
  using Error::Error;
};

/// Reads the stream inside a file. A copy shares the open file, and reads on from the same place by itself. One thread
/// at a time may use a reader and its copies.
class FrameReader {
 public:
  /// Reads through the file once, so that damage anywhere in it is found before any of it is used.
  explicit FrameReader(const std::filesystem::path& file);

  /// Reads a file that is in memory, and lets it claim at most `max_memory`.
  FrameReader(std::string name, std::span<const std::byte> file, std::uint64_t max_memory);

  /// Reads a bare stream, without frames, that is in memory.
  FrameReader(std::string name, std::uint32_t version, Bytes stream)
      : name_(std::move(name)), version_(version), frame_(std::move(stream)), remaining_(frame_.size()) {}

  const std::string& name() const { return name_; }
  std::uint32_t version() const { return version_; }
  bool cut_short() const { return cut_short_; }
  bool at_end() const { return remaining_ == 0; }
  void expect_end() const;

  void read(std::span<std::byte> bytes);

  template <Number T>
  T get() {
    T number{};
    read(std::as_writable_bytes(std::span(&number, 1)));
    return number;
  }

  /// Reads a count of items that take at least `bytes_each`. Refuses a count that the rest of the stream cannot hold.
  std::size_t get_count(std::size_t bytes_each);

  /// The bytes that these two return are valid until either is called again.
  std::span<const std::byte> get_bytes(std::size_t size);
  std::span<const std::byte> get_sized() { return get_bytes(get_count(1)); }

  std::string get_text();

  /// Accounts for memory that is about to be allocated. Refuses the file if the total since `reset_claims` passes the
  /// limit.
  void claim(std::size_t bytes);
  void reset_claims(std::uint64_t still_held = 0) { claimed_ = still_held; }
  std::uint64_t claimed() const { return claimed_; }

  /// Throws an error that is the file's name in quotes, followed by `because`.
  [[noreturn]] void refuse(std::string_view because) const;
  [[noreturn]] void refuse_as_damaged(std::string_view detail) const;

 private:
  enum class Found { frame, end, cut };

  static std::uint64_t machine_memory();
  void check_frames();
  bool read_file(void* bytes, std::size_t size);
  void read_signature();
  Found read_frame();
  void require(std::uint64_t count, std::size_t bytes_each) const;

  std::string name_;
  std::shared_ptr<std::istream> file_;
  std::streamoff next_frame_ = 0;  // In the file.
  std::uint32_t version_ = 0;
  std::uint64_t chain_ = 0;
  Bytes packed_;
  std::size_t unpacked_size_ = 0;
  Bytes frame_;
  Bytes scratch_;
  std::size_t position_ = 0;     // In `frame_`.
  std::uint64_t remaining_ = 0;  // In the stream.
  std::uint64_t claimed_ = 0;
  std::uint64_t max_memory_ = machine_memory();
  bool cut_short_ = false;
};

}  // namespace tw::detail
