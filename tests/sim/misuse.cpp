// Mistakes that the compiler can see, each under the one message that it must give. misuse.cmake checks them.

#include <map>
#include <tickwork/sim.hpp>

struct Hp {
  int points;
};
struct Speed {
  float value;
};
struct Named {
  std::map<int, int> names;
};
struct alignas(256) Aligned {
  float value;
};
struct Huge {
  std::array<char, 70'000> bytes;
};
struct Tag {};

void misuse_components(tw::Simulation& sim) {
  // error: A component must be made of plain data
  sim.add_system("", [](const Named&) {});
  // error: at most 64 bytes, a cache line
  sim.spawn(Aligned{});
  // error: A bare number cannot be a component
  sim.add_system("", [](float) {});
  // error: A bare string cannot be a component
  sim.spawn(tw::String());
  // error: Added, Removed and Changed are events
  sim.add_system("", [](tw::Added<Hp>) {});
  // error: A tag has no value to change
  sim.add_system("", [](tw::Events<tw::Changed<Tag>>) {});
  // error: Only the world sends
  sim.add_system("", [](tw::Send<tw::Removed<Hp>>) {});
  // error: A bare vector cannot be a component
  sim.spawn(glm::vec3());
  // error: A component may take at most 16 KiB
  sim.spawn(Huge{});
  // error: An entity's id cannot be changed
  sim.edit<tw::Entity>({});
  // error: A parent cannot be changed in place
  sim.add_system("", [](tw::Parent&) {});
}

void misuse_systems(tw::Simulation& sim) {
  // error: taken by value would be lost
  sim.add_system("", [](Hp) {});
  // error: Take the tick as `const tw::Tick&`
  sim.add_system("", [](tw::Tick&) {});
  // error: A tag has nothing to assign
  sim.add_system("", [](tw::Out<Tag>) {});
  // error: A system returns nothing
  sim.add_system("", [] { return 1; });
  // error: runs for each entity cannot take World&
  sim.add_system("", [](Hp&, tw::World&) {});
  // error: A condition can only read
  sim.add_system("", [] {}, {.when = [](tw::Res<Hp>) { return true; }});
  // error: A job's key must be made of plain data
  sim.add_system("", [](tw::Commands commands) { commands.start(Named(), [] { return Hp{}; }); });
}

void misuse_queries(tw::Query<Hp, const Speed, tw::With<Tag>> all, tw::Query<tw::Position, tw::Scale> poses) {
  // error: must take the query's terms, in their order
  all.each([](const Speed&, Hp&) {});
  // error: must take the query's terms, in their order
  all.parallel_each([](Hp&, Speed&) {});
  // error: must take the query's terms, in their order
  all.reduce(0, [](const Hp& hp) { return hp.points; }, std::plus{});
  // warning: gets a copy of a component
  all.each([](Hp hp, const Speed&) { hp.points = 5; });
  // warning: gets a copy of a component
  all.parallel_each([](Hp hp, const Speed&) { hp.points = 5; });
  // warning: gets a copy of a component
  poses.each([](const tw::Scale&, const tw::Position&) {});
  // warning: gets a copy of a component
  all.parallel_enumerate([](std::size_t, Hp hp, const Speed&) { hp.points = 5; });
  // error: must take a std::size_t, and then the query's terms
  all.parallel_enumerate([](Hp&, const Speed&) {});

  // These are fine.
  all.parallel_enumerate([](std::size_t, const Hp&, Speed) {});
  all.each([](const Hp&, Speed) {});
  all.each([](auto&...) {});
  poses.each([](glm::vec3&, const glm::vec3&) {});
}

void misuse_bulk(tw::Simulation& sim, tw::Lookup<Hp> lookup, const std::vector<tw::Entity>& ids) {
  // error: must take an index, and return a component
  sim.spawn_many(3, [](std::size_t) {});
  // warning: gets a copy of a component
  lookup.parallel_each(ids, [](tw::Entity, Hp hp) { hp.points = 5; });
}

void misuse_messages(tw::Simulation& sim) {
  // error: A message must be made of plain data
  sim.post(Named{});
  // error: A message may take at most 64 KiB
  sim.post(Huge{});
  // error: To press or release it, post tw::ButtonEvent
  sim.post(tw::Key::space);
  // error: An event must be made of plain data
  sim.add_system("", [](tw::Events<Named>) {});
  // error: What is published must be made of plain data
  sim.add_to_snapshots<Named>();
  // error: A conversion takes `const Old&` and `New&`
  sim.load("", {.conversions = {[](const Hp&) { return Speed{}; }}});
}
