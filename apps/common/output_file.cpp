#include "common/output_file.hpp"

#include <fmt/format.h>
#include <filesystem>
#include <iostream>
#include <set>

#include <tickwork/runtime/detail/system.hpp>

#include "common/program.hpp"

namespace app {
namespace {

std::string cannot_write(const std::string& name, int error) {
  return fmt::format("cannot write '{}': {}", name, std::generic_category().message(error));
}

/// Why a file cannot be written, or 0. One that exists is not opened, as that would end a pipe.
int obstacle_to_writing(const std::filesystem::path& name) {
  std::error_code ignored;
  if (std::filesystem::is_directory(name, ignored)) return EISDIR;
  if (std::filesystem::exists(name, ignored)) return tw::detail::os::write_access(name).value();
  if (!std::ofstream(name)) return errno;
  std::filesystem::remove(std::filesystem::canonical(name), ignored);
  return 0;
}

}  // namespace

void check_outputs(const std::vector<std::string>& files) {
  std::set<std::filesystem::path> seen;
  for (const std::string& name : files) {
    if (name.empty() || name == tw::detail::os::null_device) continue;
    if (const int error = name == "-" ? 0 : obstacle_to_writing(to_path(name)); error != 0) {
      throw UsageError(cannot_write(name, error) + ": choose another path");
    }
    std::error_code error;
    const std::filesystem::path file =
        std::filesystem::weakly_canonical(std::filesystem::absolute(to_path(name)), error);
    if (!seen.insert(error ? to_path(name) : file).second) {
      throw UsageError(fmt::format("'{}' is named for two outputs: give each its own", name));
    }
  }
}

OutputFile::OutputFile(std::string name) : name_(std::move(name)) {
  if (name_ != "-") file_.open(to_path(name_), std::ios::binary);
  check();
}

void OutputFile::write(std::string_view text) {
  stream() << text;
  check();
}

void OutputFile::finish() {
  stream().flush();
  check();
}

std::ostream& OutputFile::stream() { return name_ == "-" ? std::cout : file_; }

void OutputFile::check() {
  if (!stream()) throw tw::Error(cannot_write(name_, errno));
}

void write_output(const std::string& name, std::string_view text) {
  OutputFile file(name);
  file.write(text);
  file.finish();
}

}  // namespace app
