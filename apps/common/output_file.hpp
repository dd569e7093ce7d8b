#pragma once

#include <fstream>
#include <string>
#include <vector>

namespace app {

/// Throws a `UsageError` unless each file can be written and no two are the same. Nothing is changed or left behind.
/// Empty names are passed over, and "-" is standard output.
void check_outputs(const std::vector<std::string>& files);

/// A text file, or standard output for "-". Errors name the file and the cause.
class OutputFile {
 public:
  explicit OutputFile(std::string name);

  void write(std::string_view text);
  std::ostream& stream();

  /// Throws if anything failed to be written.
  void finish();

 private:
  void check();

  std::string name_;
  std::ofstream file_;
};

void write_output(const std::string& name, std::string_view text);

}  // namespace app
