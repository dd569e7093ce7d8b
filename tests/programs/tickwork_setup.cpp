#include "programs/setup.hpp"
#include "programs/systems.hpp"

namespace tw::test {
namespace {

struct TickworkApi {
  // clang-format off
  template <class... Terms> using Query = tw::Query<Terms...>;
  template <class T> using Lookup = tw::Lookup<T>;
  template <class T> using Res = tw::Res<T>;
  template <class T> using Out = tw::Out<T>;
  template <class T> using With = tw::With<T>;
  template <class T> using Without = tw::Without<T>;
  template <class T> using Send = tw::Send<T>;
  template <class T> using Events = tw::Events<T>;
  // clang-format on
  using Commands = tw::Commands;
  using Hierarchy = tw::Hierarchy;
  using Input = tw::Input;
  using Jobs = tw::Jobs;
  using Poses = tw::Poses;
  using World = tw::World;
  using Options = SystemOptions;
  using Simulation = tw::Simulation;

  static Condition condition(auto function) { return function; }

  static void add(Simulation& sim, const std::string& name, auto function, const Options& options, bool startup) {
    if (startup) {
      sim.add_startup_system(name, function);
    } else {
      sim.add_system(name, function, options);
    }
  }

  static void add_neighbours(Simulation& sim, const std::string& name, float radius) {
    sim.add_system(name + " index", Grid<Hp>::rebuild);
    sim.add_system(name, [radius](Res<const Grid<Hp>> grid, tw::Lookup<Hp, With<Tag>> tagged) {
      grid->update_each(tagged, [&](const Grid<Hp>::Item& self, Hp& hp) {
        grid->within(self.position, radius, [&](const Grid<Hp>::Item& other) { hp.points += other.data.points; });
      });
    });
  }
};

}  // namespace

void add_systems(Simulation& sim, const std::vector<SystemPlan>& plans, JobBoard& board) {
  sim.add_resource(Trail{});
  sim.add_resource(Grid<Hp>(2));
  SystemMaker<TickworkApi>(sim, board).add_all(plans);
}

}  // namespace tw::test
