// tickwork-chaos SEED SECONDS CYCLES
//
// Runs two storms side by side for that long, and then makes, starts, stops and destroys a whole runtime that many
// times. It fails on a wrong hash, a hang, or a thread, a GL object or heap memory that is left behind.

#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <future>

#include "chaos/storm.hpp"

namespace tw::test {
namespace {

/// Ends the process, by SIGALRM, unless this is called again soon.
void expect_progress() { alarm(120); }

std::size_t heap_kib() {
  const struct mallinfo2 heap = mallinfo2();
  return (heap.uordblks + heap.hblkhd) >> 10;
}

/// Without oneTBB's workers, which it keeps for the process.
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

void weather(Storm& storm, std::uint64_t seed, std::chrono::seconds length) {
  storm.run_episode(0);
  const int gl_objects = storm.count_gl_objects();
  Clock clock;
  const Duration start = clock.now();
  for (int episode = 1; clock.now() - start < length; ++episode) {
    expect_progress();
    storm.run_episode(episode % 2 == 0 ? 40 : 1);
    if (episode % 300 == 0)
      fmt::print("seed {}: episode {}, tick {}, heap {} KiB\n", seed, episode, storm.tick(), heap_kib());
  }
  // A few are made only when they are first needed.
  if (storm.count_gl_objects() > gl_objects + 10) throw Error("GL objects were left behind");
  fmt::print("seed {}: the hash is right at tick {}\n", seed, storm.tick());
}

void cycle(std::uint64_t seed, int cycles) {
  std::size_t threads_before = 0;
  std::size_t heap_before = 0;
  for (int i = 0; i < cycles; ++i) {
    expect_progress();
    Storm(seed + i).run_episode(1);
    // By then, the libraries' own caches have filled.
    if (i == cycles / 4) std::tie(threads_before, heap_before) = std::pair(thread_count(), heap_kib());
  }
  fmt::print("{} cycles: threads {} to {}, heap {} to {} KiB\n", cycles, threads_before, thread_count(), heap_before,
             heap_kib());
  if (cycles > 0 && thread_count() > threads_before) throw Error("threads were left behind");
  if (cycles > 0 && heap_kib() > heap_before + 2048) throw Error("memory was left behind");
}

}  // namespace
}  // namespace tw::test

int main(int argc, char** argv) try {
  if (argc != 4) throw tw::Error("it takes a seed, a number of seconds and a number of cycles");
  const std::uint64_t seed = std::stoull(argv[1]);
  const std::chrono::seconds length(std::stoi(argv[2]));
  {
    std::array storms{tw::test::Storm(seed), tw::test::Storm(seed + 1)};
    auto other = std::async(std::launch::async, tw::test::weather, std::ref(storms[1]), seed + 1, length);
    tw::test::weather(storms[0], seed, length);
    other.get();
  }
  tw::test::cycle(seed, std::stoi(argv[3]));
} catch (const std::exception& error) {
  fmt::print(stderr, "tickwork-chaos: {}\n", error.what());
  return 1;
}
