#include "files/new_file.hpp"

#include <fmt/format.h>
#include <random>

#include <tickwork/runtime/detail/text.hpp>
#include <tickwork/runtime/error.hpp>

namespace tw::detail {
namespace {

/// Where a chain of links ends, even if nothing is there yet. The chain must have an end.
std::filesystem::path follow_links(std::filesystem::path file) {
  std::error_code unreadable;  // Opening the file will say why.
  while (std::filesystem::is_symlink(file, unreadable)) file = file.parent_path() / std::filesystem::read_symlink(file);
  return file;
}

}  // namespace

NewFile::NewFile(const std::filesystem::path& file) : name_(path_text(file)) {
  try {
    const std::filesystem::file_status old = std::filesystem::status(file);
    if (file.empty() || (exists(old) && !is_regular_file(old))) {
      file_.emplace(file, os::OutputFile::Mode::open);
      return;
    }
    if (const std::error_code denied = exists(old) ? os::write_access(file) : std::error_code()) fail(denied);
    place_ = follow_links(std::filesystem::absolute(file));  // A link stays a link.
    draft_ = place_.parent_path() / fmt::format(".tickwork-{:08x}.part", std::random_device()());
    file_.emplace(draft_, os::OutputFile::Mode::create);
    std::error_code unsupported;
    if (exists(old)) permissions(draft_, old.permissions() & std::filesystem::perms::all, unsupported);
  } catch (const std::system_error& error) {
    fail(error.code());
  }
}

NewFile::~NewFile() {
  file_.reset();
  if (std::error_code ignored; !draft_.empty()) remove(draft_, ignored);
}

void NewFile::write(std::span<const std::byte> bytes) try {
  file_->write(bytes);  // NOLINT(bugprone-unchecked-optional-access): the constructor filled it
} catch (const std::system_error& error) {
  fail(error.code());
}

void NewFile::commit() try {
  if (place_.empty()) return;
  file_->sync();  // NOLINT(bugprone-unchecked-optional-access)
  if (draft_.empty()) return;
  os::replace_file(draft_, place_);
  draft_.clear();
} catch (const std::system_error& error) {
  fail(error.code());
}

void NewFile::fail(std::error_code cause) const {
  const bool is_busy = cause == std::errc::device_or_resource_busy;
  throw Error(fmt::format("cannot write '{}': {}", name_,
                          is_busy ? "it is open in a replay or in another program" : error_text(cause)));
}

}  // namespace tw::detail
