#include "chaos/process.hpp"

#include <malloc.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

namespace tw::chaos {

void reset_watchdog() { alarm(120); }

std::size_t heap_kib() {
  const struct mallinfo2 heap = mallinfo2();
  return (heap.uordblks + heap.hblkhd) >> 10;
}

std::size_t thread_count() {
  std::size_t count = 0;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
    std::string name;
    std::getline(std::ifstream(task.path() / "comm"), name);
    count += name.starts_with("tw ") && name != "tw worker" ? 1 : 0;
    count += name.starts_with("llvmpipe") ? 1 : 0;
  }
  return count;
}

}  // namespace tw::chaos
