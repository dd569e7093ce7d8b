// Runs our programs as a user would.
#pragma once

#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <array>
#include <csignal>
#include <string>
#include <utility>

#include "support/scratch_folder.hpp"
#include "support/waiting.hpp"

namespace tw::test {

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// A shell command that runs in `folder`, with the programs on its path.
class Process {
 public:
  Process(const ScratchFolder& folder, const std::string& command) {
    std::string line = "cd '" + folder.path().string() + "' && PATH='" TICKWORK_BIN "':$PATH exec " + command + " >'" +
                       (streams_ / "out").string() + "' 2>'" + (streams_ / "err").string() + "'";
    std::string shell = "sh";
    std::string flag = "-c";
    const std::array<char*, 4> arguments{shell.data(), flag.data(), line.data(), nullptr};
    if (posix_spawnp(&id_, "sh", nullptr, nullptr, arguments.data(), environ) != 0)
      throw std::runtime_error("no shell");
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    if (id_ == 0) return;
    signal(SIGTERM);
    waitpid(id_, nullptr, 0);
  }

  void signal(int number) const { kill(id_, number); }

  /// What it has written to standard output so far.
  std::string output() const { return streams_.read("out"); }

  Outcome wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams_.read("out"), streams_.read("err")};
  }

 private:
  ScratchFolder streams_;
  pid_t id_ = 0;
};

inline Outcome execute(const ScratchFolder& folder, const std::string& command) {
  return Process(folder, command).wait();
}

/// The command must end with `status`, and one line on standard error that holds `cause`.
inline void expect_refusal(const ScratchFolder& folder, const std::string& command, int status,
                           const std::string& cause) {
  const Outcome outcome = execute(folder, command);
  EXPECT_EQ(outcome.status, status) << command;
  EXPECT_THAT(outcome.err, testing::HasSubstr(cause)) << command;
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
}

/// As `eventually`, with pauses in which the other process can work.
bool in_time(const auto& holds) { return eventually(holds, std::chrono::milliseconds(50)); }

}  // namespace tw::test
