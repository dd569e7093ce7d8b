// W, A, S and D run for coins. alone.cpp is the game for one, and together.cpp is the same game over a network.

#include <iostream>
#include <tickwork/render.hpp>
#include <tickwork/sim.hpp>

struct Runner {
  int player = 0;
  int coins = 0;
};
struct Coin {};

constexpr glm::vec2 field{800, 600};

tw::Position somewhere(tw::Random& random) { return {random.between(0, field.x), random.between(0, field.y)}; }

glm::vec2 way_of(const tw::Input& input) {
  return {input.axis(tw::Key::a, tw::Key::d), input.axis(tw::Key::w, tw::Key::s)};
}

void add_runner(int player, tw::Commands commands) {
  tw::Random random(player);
  commands.spawn(Runner{player}, tw::Position(field / 2.0F), tw::Circle{16}, random.color());
}

void run(const tw::Tick& tick, const tw::Input& input, const Runner&, tw::Position& position) {
  position += glm::vec3(way_of(input), 0) * (300 * tick.dt);
}

void collect(const tw::Tick& tick, Runner& runner, const tw::Position& position, tw::Circle& body,
             tw::Query<tw::Entity, const tw::Position, tw::With<Coin>> coins, tw::Commands commands) {
  coins.each([&](tw::Entity coin, const tw::Position& lies) {
    if (glm::length(lies - position) > body.radius) return;
    tw::Random random = tick.random(coin);
    commands.teleport(coin, somewhere(random));
    body.radius = 16 + 2 * std::sqrt(static_cast<float>(++runner.coins));
  });
}

int main() try {
  tw::Simulation sim({.app = "coins"});
  tw::Random random;
  for (int i = 0; i < 40; ++i) sim.spawn(Coin{}, somewhere(random), tw::Circle{5}, tw::Color{255, 210, 60});
  sim.add_startup_system("enter", [](tw::Commands commands) { add_runner(0, commands); });
  sim.add_system<run>("run");
  sim.add_system<collect>("collect");

  tw::Viewer viewer({.title = "Coins", .camera = tw::Camera2D{.center = field / 2.0F, .fit = field}});
  tw::run(sim, viewer);
} catch (const tw::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
