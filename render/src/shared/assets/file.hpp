#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <string>

#include <tickwork/runtime/detail/text.hpp>
#include <tickwork/runtime/error.hpp>

namespace tw::detail {

/// Reads all of `file`. Throws if it cannot be read or is larger than `limit`. The error gives the cause but not the
/// file's name.
inline std::string read_file(const std::filesystem::path& file, std::size_t limit) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(file, failure);
  if (failure) throw Error(error_text(failure));
  if (size > limit) throw Error("it is larger than the limit of " + std::to_string(limit) + " bytes");
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw Error(std::generic_category().message(errno));
  }
  return bytes;
}

}  // namespace tw::detail
