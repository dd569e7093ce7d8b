// A game that format 1 treats in its own way: its components have other names there, which put its tables in another
// order, and all bytes of its variant are hashed. It made two of the files in tests/fixtures.
#pragma once

#include <tickwork/sim.hpp>
#include <variant>

namespace old_game {

template <class T>
struct Coin {
  T worth;
};

struct Order {
  std::variant<bool, double> what;
};

struct Till {
  std::uint64_t sum = 0;
};

inline void set_up(tw::Simulation& sim) {
  sim.add_resource(Till{});
  sim.add_system("count", [](tw::Entity entity, const Coin<std::int64_t>* large, Coin<short>* small, const Order* order,
                             tw::Res<Till> till) {
    till->sum = till->sum * 31 + entity.index + (large ? large->worth : 0) + (order ? order->what.index() : 0);
    if (small) ++small->worth;
  });
}

}  // namespace old_game
