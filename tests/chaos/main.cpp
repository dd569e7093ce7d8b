// tickwork-chaos SEED SECONDS CYCLES
//
// Steers two runtimes at random, side by side, for that long. Then it makes, starts, stops and destroys a whole runtime
// that many times. It fails on a wrong hash, notice, answer or picture, on a hang, and on threads, GL objects or heap
// memory that are left behind.

#include <future>

#include "chaos/matches.hpp"
#include "chaos/process.hpp"
#include "chaos/require.hpp"
#include "chaos/solo_game.hpp"

namespace tw::chaos {
namespace {

/// A solo game, whose display shows a match now and then.
class Runtime {
 public:
  explicit Runtime(std::uint64_t seed) : seed_(seed), game_(seed) {}

  void run_for(Duration length, std::atomic<bool>& failed) {
    Clock clock;
    const Duration end = clock.now() + length;
    try {
      while (clock.now() < end && !failed) run_episode();
    } catch (const std::exception& error) {
      failed = true;
      throw Error(fmt::format("seed {}, episode {}: {}", seed_, episodes_, error.what()));
    }
  }

  void begin_round() { game_.open_display(); }

  /// Closes the display, because the driver's compiled shaders would hide a leak in the heap.
  void end_round() {
    constexpr int most_gl_objects = 220;  // Using every feature makes about 180.
    const int count = game_.count_gl_objects();
    game_.close_display();
    fmt::print("seed {}: {} episodes, tick {}, {} GL objects\n", seed_, episodes_, game_.tick(), count);
    require(count <= most_gl_objects, "GL objects were left behind");
  }

 private:
  void run_episode() {
    reset_watchdog();
    ++episodes_;
    const std::uint64_t match_seed = seed_ * 1'000'000 + episodes_;
    game_.run_episode(episodes_ % 2 == 1 ? 40 : 1);
    // Neighbouring seeds begin with different kinds of match, so that a short run has both.
    const std::uint64_t turn_of_match = (episodes_ + 4 * seed_) % 8;
    if (turn_of_match == 1) play_simulated_match(match_seed, game_.display());
    if (turn_of_match == 5) play_live_match(match_seed, game_.display());
  }

  std::uint64_t seed_;
  SoloGame game_;
  std::uint64_t episodes_ = 0;
};

/// Both runtimes rest after each round, to be measured against the first.
void soak(std::uint64_t seed, Duration length) {
  const Duration round = std::min<Duration>(std::chrono::seconds(20), length / 2);
  // The pools keep the addresses that the largest world and its history took, which is about 45 MiB for each game.
  constexpr std::size_t most_growth_kib = std::size_t{128} << 10;
  std::array runtimes{Runtime(seed), Runtime(seed + 1)};
  std::atomic<bool> failed = false;
  std::size_t first_heap = 0;
  for (Duration left = length; left > Duration{}; left -= round) {
    for (Runtime& runtime : runtimes) runtime.begin_round();
    auto other = std::async(std::launch::async, [&] { runtimes[1].run_for(std::min(left, round), failed); });
    runtimes[0].run_for(std::min(left, round), failed);
    other.get();
    for (Runtime& runtime : runtimes) runtime.end_round();
    if (left == length) first_heap = heap_kib();
    fmt::print("heap {} KiB\n", heap_kib());
    std::fflush(stdout);
    require(heap_kib() <= first_heap + most_growth_kib, "the heap keeps growing");
  }
}

void start_and_stop(std::uint64_t seed, int cycles) {
  std::size_t threads_before = 0;
  std::size_t heap_before = 0;
  for (int i = 0; i < cycles; ++i) {
    reset_watchdog();
    {
      SoloGame game(seed + i);
      game.open_display();
      game.run_episode(1);
      if (i % 8 == 0) play_live_match(seed + i, game.display());
    }
    // By then, the libraries' own caches have filled.
    if (i == cycles / 4) std::tie(threads_before, heap_before) = std::pair(thread_count(), heap_kib());
  }
  if (cycles <= 0) return;
  fmt::print("{} cycles: threads {} to {}, heap {} to {} KiB\n", cycles, threads_before, thread_count(), heap_before,
             heap_kib());
  require(thread_count() <= threads_before, "threads were left behind");
  require(heap_kib() <= heap_before + 2048, "memory was left behind");
}

}  // namespace
}  // namespace tw::chaos

int main(int argc, char** argv) try {
  if (argc != 4) throw tw::Error("it takes a seed, a number of seconds and a number of cycles");
  const std::uint64_t seed = std::stoull(argv[1]);
  tw::chaos::soak(seed, std::chrono::seconds(std::stoi(argv[2])));
  tw::chaos::start_and_stop(seed, std::stoi(argv[3]));
} catch (const std::exception& error) {
  fmt::print(stderr, "tickwork-chaos: {}\n", error.what());
  return 1;
}
