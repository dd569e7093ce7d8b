#pragma once

#include <filesystem>
#include <optional>

#include <tickwork/runtime/detail/system.hpp>

#include "files/byte_sink.hpp"

namespace tw::detail {

/// A file that is written under a temporary name and then renamed atomically, so that an older file is never left half
/// replaced. A device or a pipe is written directly. Errors name the file and the cause.
class NewFile final : public ByteSink {
 public:
  explicit NewFile(const std::filesystem::path& file);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;

  /// Removes the temporary file if it was never committed.
  ~NewFile();

  void write(std::span<const std::byte> bytes) override;

  /// Waits until the data is on the disk. The first call also renames the file into place. Writing may continue.
  void commit();

 private:
  [[noreturn]] void fail(std::error_code cause) const;

  std::string name_;
  std::filesystem::path place_;  // Empty for a device.
  std::filesystem::path draft_;  // Empty once it is in place.
  std::optional<os::OutputFile> file_;
};

}  // namespace tw::detail
