#pragma once

#include <filesystem>
#include <optional>

#include <tickwork/runtime/detail/system.hpp>

#include "files/byte_sink.hpp"

namespace tw::detail {

/// A file that is written beside its place and then moved there in one step, so that an older one is never left half
/// replaced. A device or a pipe is written directly. Errors name the file and the cause.
class NewFile final : public ByteSink {
 public:
  explicit NewFile(const std::filesystem::path& file);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;

  /// Removes what was never put in place.
  ~NewFile();

  void write(std::span<const std::byte> bytes) override;

  /// Waits until what was written is on the disk, and puts the file in place unless it is there. Writing may go on.
  void commit();

 private:
  [[noreturn]] void fail(std::error_code cause) const;

  std::string name_;
  std::filesystem::path place_;  // Empty for a device.
  std::filesystem::path draft_;  // Empty once it is in place.
  std::optional<os::OutputFile> file_;
};

}  // namespace tw::detail
