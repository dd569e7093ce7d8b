#include "files/frames.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#include <zstd.h>
#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include <tickwork/runtime/detail/system.hpp>
#include <tickwork/runtime/detail/text.hpp>

namespace tw::detail {
namespace {

constexpr std::string_view file_signature = "TICKWORK";

/// A frame's sizes have a checksum of their own, which tells a damaged size from a file that was cut short.
struct FrameHead {
  std::uint32_t unpacked_size;
  std::uint32_t packed_size;
  std::uint64_t sizes_checksum;
  std::uint64_t body_checksum;

  std::uint64_t checksum_of_sizes(std::uint64_t chain) const { return XXH3_64bits_withSeed(this, 8, chain); }
  std::uint64_t checksum_of(const Bytes& body) const {
    return XXH3_64bits_withSeed(body.data(), body.size(), sizes_checksum);
  }
};

}  // namespace

FrameWriter::FrameWriter(ByteSink& file) : file_(file) {
  file_.write(std::as_bytes(std::span(file_signature)));
  file_.write(std::as_bytes(std::span(&format_version, 1)));
}

void FrameWriter::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const std::span part = bytes.first(std::min(bytes.size(), max_frame_bytes - pending_.size()));
    pending_.insert(pending_.end(), part.begin(), part.end());
    bytes = bytes.subspan(part.size());
    if (pending_.size() == max_frame_bytes) write_frame();
  }
}

void FrameWriter::flush() {
  if (!pending_.empty()) write_frame();
}

void FrameWriter::finish() {
  flush();
  write_frame();  // An empty frame marks the end.
}

void FrameWriter::write_frame() {
  packed_.resize(ZSTD_compressBound(pending_.size()));
  const std::size_t size = ZSTD_compress(packed_.data(), packed_.size(), pending_.data(), pending_.size(), 1);
  if (ZSTD_isError(size) != 0) throw Error(fmt::format("cannot compress: {}", ZSTD_getErrorName(size)));
  packed_.resize(size);

  FrameHead head{static_cast<std::uint32_t>(pending_.size()), static_cast<std::uint32_t>(size), 0, 0};
  head.sizes_checksum = head.checksum_of_sizes(chain_);
  chain_ = head.body_checksum = head.checksum_of(packed_);
  file_.write(std::as_bytes(std::span(&head, 1)));
  file_.write(packed_);
  pending_.clear();
}

FrameReader::FrameReader(const std::filesystem::path& file) : name_(path_text(file)) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error))
    refuse("cannot be read: " + (error ? error_text(error) : "it is not a plain file"));
  file_ = std::make_shared<std::ifstream>(file, std::ios::binary);
  if (!*file_) refuse("cannot be read: " + std::generic_category().message(errno));
  check_frames();
}

FrameReader::FrameReader(std::string name, std::span<const std::byte> file, std::uint64_t max_memory)
    : name_(std::move(name)),
      file_(std::make_shared<std::istringstream>(std::string(reinterpret_cast<const char*>(file.data()), file.size()))),
      max_memory_(std::min(max_memory, machine_memory())) {
  check_frames();
  claim(remaining_);
  reset_claims();
}

std::uint64_t FrameReader::machine_memory() {
  static const std::uint64_t memory = os::memory_limit();
  return memory;
}

void FrameReader::check_frames() {
  read_signature();
  const std::streamoff first_frame = next_frame_ = file_->tellg();
  Found found = read_frame();
  for (; found == Found::frame; found = read_frame()) remaining_ += unpacked_size_;
  cut_short_ = found == Found::cut;
  if (!cut_short_ && file_->peek() != std::istream::traits_type::eof()) refuse_as_damaged("it goes on past its end");

  next_frame_ = first_frame;
  chain_ = version_;
}

void FrameReader::expect_end() const {
  if (!at_end()) refuse_as_damaged("it holds more than it should");
}

void FrameReader::read(std::span<std::byte> bytes) {
  require(bytes.size(), 1);
  remaining_ -= bytes.size();
  while (!bytes.empty()) {
    if (position_ == frame_.size()) {
      if (read_frame() != Found::frame) refuse("changed while it was being read");
      frame_.resize(unpacked_size_);
      position_ = 0;
      if (ZSTD_decompress(frame_.data(), frame_.size(), packed_.data(), packed_.size()) != frame_.size()) {
        refuse_as_damaged("a frame does not unpack");
      }
    }
    const std::size_t count = std::min(bytes.size(), frame_.size() - position_);
    std::copy_n(&frame_[position_], count, bytes.begin());
    position_ += count;
    bytes = bytes.subspan(count);
  }
}

std::size_t FrameReader::get_count(std::size_t bytes_each) {
  const auto count = get<std::uint64_t>();
  require(count, bytes_each);
  return count;
}

std::span<const std::byte> FrameReader::get_bytes(std::size_t size) {
  require(size, 1);
  if (size > scratch_.size()) {
    claim(size - scratch_.size());
    scratch_.resize(size);
  }
  read({scratch_.data(), size});
  return {scratch_.data(), size};
}

std::string FrameReader::get_text() {
  const std::size_t size = get_count(1);
  if (size > max_text_bytes) refuse_as_damaged(fmt::format("it claims a name of {} bytes", size));
  std::string text(size, '\0');
  read(std::as_writable_bytes(std::span(text)));
  return text;
}

void FrameReader::claim(std::size_t bytes) {
  claimed_ += bytes;
  if (claimed_ <= max_memory_) return;
  refuse(fmt::format("claims more than {} {} MiB of memory",
                     max_memory_ == machine_memory() ? "this machine's" : "the limit of", max_memory_ >> 20));
}

void FrameReader::refuse(std::string_view because) const { throw Error(fmt::format("'{}' {}", name_, because)); }

void FrameReader::refuse_as_damaged(std::string_view detail) const {
  refuse(fmt::format("is damaged ({}): use another copy", detail));
}

bool FrameReader::read_file(void* bytes, std::size_t size) {
  file_->read(static_cast<char*>(bytes), static_cast<std::streamsize>(size));
  if (file_->bad()) refuse("cannot be read: " + std::generic_category().message(errno));
  return !file_->fail();
}

void FrameReader::read_signature() {
  std::array<char, file_signature.size()> letters{};
  read_file(letters.data(), letters.size());
  const std::string_view start(letters.data(), static_cast<std::size_t>(file_->gcount()));
  if (!file_signature.starts_with(start)) refuse("is not a Tickwork save or recording");
  std::uint32_t version = 0;
  if (!read_file(&version, sizeof version)) refuse(start.empty() ? "is empty" : "is truncated: use another copy");
  if (version == 0) refuse_as_damaged("it is in no known format");
  if (version > format_version) {
    refuse(fmt::format("is in format {}, and this version reads up to {}: use a newer one", version, format_version));
  }
  chain_ = version_ = version;
}

FrameReader::Found FrameReader::read_frame() {
  file_->clear();
  file_->seekg(next_frame_);
  const auto refuse_frame = [&] { refuse_as_damaged(fmt::format("a checksum fails at byte {}", next_frame_)); };
  FrameHead head{};
  if (!read_file(&head, sizeof head)) return Found::cut;
  if (head.sizes_checksum != head.checksum_of_sizes(chain_)) refuse_frame();
  if (head.unpacked_size > max_frame_bytes || head.packed_size > 2 * max_frame_bytes) {
    refuse_as_damaged(fmt::format("it claims a frame of {} bytes", std::max(head.unpacked_size, head.packed_size)));
  }
  packed_.resize(head.packed_size);
  if (!read_file(packed_.data(), packed_.size())) return Found::cut;
  if (head.body_checksum != head.checksum_of(packed_)) refuse_frame();
  next_frame_ = file_->tellg();
  chain_ = head.body_checksum;
  unpacked_size_ = head.unpacked_size;
  return unpacked_size_ == 0 ? Found::end : Found::frame;
}

void FrameReader::require(std::uint64_t count, std::size_t bytes_each) const {
  if (count <= remaining_ / bytes_each) return;
  if (cut_short_) throw CutShort(fmt::format("'{}' is truncated: use another copy", name_));
  refuse_as_damaged(fmt::format("it claims {} items where {} bytes are left", count, remaining_));
}

}  // namespace tw::detail
