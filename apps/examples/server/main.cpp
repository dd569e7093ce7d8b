// A server with no graphics. It ticks at 1,000 Hz, takes commands from another thread, and prints its status five
// times a second. Type "spawn 5000" or "quit".

#include <future>
#include <iostream>
#include <tickwork/sim.hpp>

struct Spawn {
  std::uint32_t count;
};

struct Drift {
  glm::vec3 velocity;
};

/// A presenter need not draw. It has a thread of its own, so a slow terminal costs no tick.
class StatusLine final : public tw::Presenter {
  bool draw(const tw::Frame& frame) override {
    std::cout << "tick " << frame.snapshot->tick() << ", " << frame.snapshot->size() << " objects\n" << std::flush;
    return true;
  }
};

int main() {
  using namespace std::chrono_literals;
  tw::Simulation sim({.tick_rate = 1000});
  sim.add_system("spawn", [](const tw::Tick& tick, tw::Events<Spawn> requests, tw::Commands commands) {
    tw::Random random = tick.random();
    for (const Spawn& request : requests) {
      for (std::uint32_t i = 0; i < request.count; ++i)
        commands.spawn(tw::Position{}, Drift{random.direction()}, tw::Lifetime::after(tick, 10s));
    }
  });
  sim.add_system("drift", [](const tw::Tick& tick, const Drift& drift, tw::Position& position) {
    position += drift.velocity * tick.dt;
  });

  StatusLine status;
  tw::Loop loop(sim, status, {.frame_rate = 5});
  auto running = std::async(std::launch::async, [&] { return loop.run(); });

  for (std::string word; std::cin >> word && word != "quit";) {
    if (std::uint32_t count = 0; word == "spawn" && std::cin >> count && count <= 1'000'000) {
      sim.post(Spawn{count});
    } else {
      std::cin.clear();
      std::cerr << "the commands are \"spawn N\", up to a million, and \"quit\"\n";
    }
  }
  loop.stop();
  running.get();
}
