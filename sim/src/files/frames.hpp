// The outer layer of saves and recordings: a stream of bytes, cut into frames that are compressed and checksummed.
// docs/file-format.md describes it.
#pragma once

#include <bit>
#include <fstream>
#include <string>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/detail/bytes.hpp>

#include "files/new_file.hpp"

namespace tw::detail {

static_assert(std::endian::native == std::endian::little, "Files hold numbers as a little-endian processor does.");

inline constexpr std::uint32_t format_version = 2;
inline constexpr std::size_t max_frame_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_text_bytes = std::size_t{1} << 20;

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// Somewhere to put the stream.
class ByteSink {
 public:
  virtual void write(std::span<const std::byte> bytes) = 0;

  void put(Number auto number) { write(std::as_bytes(std::span(&number, 1))); }
  void put_count(std::size_t count) { put(std::uint64_t{count}); }

  /// Its length, and then its bytes.
  void put_sized(std::span<const std::byte> bytes);
  void put_text(std::string_view text);

 protected:
  ~ByteSink() = default;
};

class FrameWriter final : public ByteSink {
 public:
  explicit FrameWriter(const std::filesystem::path& file);

  void write(std::span<const std::byte> bytes) override;

  /// Hands all that was written to the system, where it outlives this process.
  void flush();

  /// Flushes, and replaces an older file.
  void commit();

  /// Marks the stream as whole, and commits.
  void finish();

 private:
  void write_frame();

  NewFile file_;
  Bytes pending_;
  Bytes packed_;
  std::uint64_t chain_ = format_version;
};

/// What `FrameReader` throws at the end of a stream that was never finished.
class CutShort : public Error {
 public:
  using Error::Error;
};

class FrameReader {
 public:
  /// Reads through the file once, so that damage anywhere in it is found before any of it is used.
  explicit FrameReader(const std::filesystem::path& file);

  /// For a whole stream that is in memory, without its frames.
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

  /// A count of things that take at least `bytes_each`. One that the rest of the stream cannot hold is refused.
  std::size_t get_count(std::size_t bytes_each);

  /// These are good until either is called again.
  std::span<const std::byte> get_bytes(std::size_t size);
  std::span<const std::byte> get_sized() { return get_bytes(get_count(1)); }

  std::string get_text();

  /// Counts memory that is about to be taken. More than the machine has, since `reset_claims`, is refused.
  void claim(std::size_t bytes);
  void reset_claims(std::uint64_t still_held = 0) { claimed_ = still_held; }
  std::uint64_t claimed() const { return claimed_; }

  /// Throws "'name' " and the rest of the sentence.
  [[noreturn]] void refuse(std::string_view because) const;
  [[noreturn]] void refuse_as_damaged(std::string_view detail) const;

 private:
  enum class Found { frame, end, cut };

  bool read_file(void* bytes, std::size_t size);
  void read_signature();
  Found read_frame();
  void require(std::uint64_t count, std::size_t bytes_each) const;

  std::string name_;
  std::ifstream file_;
  std::uint32_t version_ = 0;
  std::uint64_t chain_ = 0;
  Bytes packed_;
  std::size_t unpacked_size_ = 0;
  Bytes frame_;
  Bytes scratch_;
  std::size_t position_ = 0;     // In `frame_`.
  std::uint64_t remaining_ = 0;  // In the stream.
  std::uint64_t claimed_ = 0;
  bool cut_short_ = false;
};

}  // namespace tw::detail
