#include "files/new_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <random>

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

NewFile::NewFile(const std::filesystem::path& file) : name_(file.string()) {
  struct stat old{};
  const bool exists = stat(file.c_str(), &old) == 0;
  if (file.empty() || (exists && !S_ISREG(old.st_mode))) {
    descriptor_ = open(file.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    if (exists ? access(file.c_str(), W_OK) != 0 : errno != ENOENT) fail();
    place_ = follow_links(std::filesystem::absolute(file));  // A link stays a link.
    draft_ = place_.parent_path() / fmt::format(".tickwork-{:08x}.part", std::random_device()());
    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
    if (exists && descriptor_ >= 0) fchmod(descriptor_, old.st_mode & 0777);
  }
  if (descriptor_ < 0) fail();
}

NewFile::~NewFile() {
  close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void NewFile::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes = bytes.subspan(written);
  }
}

void NewFile::commit() {
  if (place_.empty()) return;
  if (fsync(descriptor_) != 0) fail();
  if (draft_.empty()) return;
  if (rename(draft_.c_str(), place_.c_str()) != 0) fail();
  draft_.clear();

  // Where a folder cannot be synchronised, a power cut leaves the older file, which is whole too.
  if (const int folder = open(place_.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
    fsync(folder);
    close(folder);
  }
}

void NewFile::fail() const {
  throw Error(fmt::format("cannot write '{}': {}", name_, std::generic_category().message(errno)));
}

}  // namespace tw::detail
