// Direct changes to a world, written once for Tickwork's and the model's.
#pragma once

#include <tuple>

#include "programs/program.hpp"
#include "programs/types.hpp"

namespace tw::test {

/// Scrambles its arguments into one number.
constexpr std::uint32_t roll_for(std::int64_t tick, std::uint32_t salt, Entity entity = {}) {
  const auto sum = static_cast<std::uint32_t>(tick) * 0x9E37'79B9 + salt * 0x85EB'CA6B + entity.index * 0xC2B2'AE35;
  return (sum ^ sum >> 15) * 0x2C1B'3C6D >> 8;
}

/// Some entity with a lower index, which may be dead. Parents that are chosen this way cannot form a cycle.
constexpr Entity lower_entity(Entity entity, std::uint32_t roll) {
  return entity.index == 0 ? Entity{} : Entity{roll % entity.index, 1};
}

/// Calls `use<A, B>()` with a subject and the one after it.
void with_subjects(std::uint32_t subject, const auto& use) {
  using Subjects = std::tuple<Position, Hp, Color, Spin, Sphere, Wide, Padded, Big, Bag, Position>;
  [&]<std::size_t... I>(std::index_sequence<I...>) {
    ((subject == I ? use.template operator()<std::tuple_element_t<I, Subjects>, std::tuple_element_t<I + 1, Subjects>>()
                   : void()),
     ...);
  }(std::make_index_sequence<subject_names.size()>{});
}

template <class World>
void populate(World& world, const Crowd& crowd) {
  for (std::uint32_t i = 0; i < crowd.size; ++i) {
    const Entity entity = world.spawn();
    for (std::uint32_t subject = 0; subject < subject_names.size(); ++subject) {
      if ((crowd.components >> subject & 1) == 0) continue;
      with_subjects(subject, [&]<class A, class B>() { world.add(entity, made_of<A>(roll_for(0, subject, entity))); });
    }
    if ((crowd.components >> subject_names.size() & 1) != 0) world.add(entity, Tag{});
    if ((crowd.components >> subject_names.size() & 2) != 0) world.add(entity, Hidden{});
  }
}

/// A chain of parents that is built from its leaf, which then learns where it is.
template <class World>
void build_chain(World& world, std::uint32_t length) {
  std::vector<Entity> links;
  for (std::uint32_t i = 0; i <= length; ++i) links.push_back(world.spawn(Position(1, 0)));
  std::ranges::sort(links, std::greater{});
  for (std::uint32_t i = 0; i < length; ++i) world.set_parent(links[i], links[i + 1]);
  world.add(links[0], Hp{digest(world.pose(links[0]).position)});
}

/// Makes one change, which `roll` chooses.
template <class A, class B, class World>
void edit_at_random(World& world, std::uint32_t roll) {
  const std::uint32_t choice = roll % 8;
  roll /= 8;
  const Entity entity{roll % static_cast<std::uint32_t>(world.size() + 1), 1};
  if (choice == 0) {
    world.spawn_many(1 + roll % 40, [roll](std::size_t i) {
      return std::tuple(made_of<A>(roll + static_cast<std::uint32_t>(i)), made_of<B>(roll));
    });
  } else if (!world.alive(entity)) {
    world.spawn(made_of<A>(roll), made_of<B>(roll));
  } else if (choice == 1) {
    world.each([&](A& a) {
      const A* other = world.template find<A>(entity);
      mutate(a, other ? digest(*other) : 1);
    });
  } else if (choice == 2) {
    std::vector<A*> kept;
    world.each([&](A& a) { kept.push_back(&a); });
    if (!kept.empty()) mutate(*kept[roll % kept.size()], roll);
  } else if (choice == 3) {
    world.despawn(entity);
  } else if (choice == 4) {
    world.template remove<A>(entity);
  } else if (choice == 5) {
    world.set_parent(entity, roll % 4 == 0 ? Entity{} : lower_entity(entity, roll / 4));
  } else if (choice == 6 && world.template find<A>(entity)) {
    mutate(world.template edit<A>(entity), roll);
  } else {
    world.add(entity, made_of<A>(roll));
  }
}

}  // namespace tw::test
