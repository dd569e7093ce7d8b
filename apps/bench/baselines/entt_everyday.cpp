// With views, which is how EnTT's manual begins. Groups would speed its loops up, and slow its changes down.
#include <entt/entity/registry.hpp>

#include "bench/baselines/everyday_work.hpp"

namespace bench::everyday {
namespace {

using Registry = std::shared_ptr<entt::registry>;

template <class... Components>
std::uint64_t sum_of(auto& registry) {
  std::uint64_t sum = 0;
  for (const auto& entity_and_components : registry.template view<Components...>().each())
    sum += std::apply([](auto /*entity*/, const auto&... components) { return digest(components...); },
                      entity_and_components);
  return sum;
}

template <class... Components>
auto create(auto& registry, const Components&... components) {
  const auto entity = registry.create();
  (registry.template emplace<Components>(entity, components), ...);
  return entity;
}

std::vector<entt::entity> create_many(entt::registry& registry) {
  std::vector<entt::entity> entities(many);
  for (std::size_t i = 0; i < many; ++i) entities[i] = create(registry, place_of(i), pace_of(i));
  return entities;
}

/// Each run gets a new registry.
Trial from_scratch(tw::Duration (*run)(entt::registry&)) {
  auto last = std::make_shared<Registry>();
  return {[last, run] {
            *last = nullptr;
            return run(*(*last = std::make_shared<entt::registry>()));
          },
          [last] { return sum_of<Place, Pace>(**last); }};
}

Trial entt_spawn() {
  return from_scratch([](entt::registry& registry) {
    return timed([&] {
      for (std::size_t i = 0; i < many; ++i) create(registry, place_of(i), pace_of(i));
    });
  });
}

Trial entt_spawn_in_bulk() {
  return from_scratch([](entt::registry& registry) {
    std::vector<entt::entity> entities(many);
    std::vector<Place> places(many);
    std::vector<Pace> paces(many);
    return timed([&] {
      for (std::size_t i = 0; i < many; ++i) places[i] = place_of(i), paces[i] = pace_of(i);
      registry.create(entities.begin(), entities.end());
      registry.insert<Place>(entities.begin(), entities.end(), places.begin());
      registry.insert<Pace>(entities.begin(), entities.end(), paces.begin());
    });
  });
}

Trial entt_get(bool shuffled) {
  const Registry registry = std::make_shared<entt::registry>();
  auto sum = std::make_shared<std::uint64_t>();
  const auto run = [=, entities = shuffled ? in_random_order(create_many(*registry)) : create_many(*registry)] {
    entt::registry& world = *registry;
    std::uint64_t found = 0;
    for (const entt::entity entity : entities) found += std::bit_cast<std::uint64_t>(world.get<Place>(entity));
    *sum = found;
  };
  return {[run] { return timed(run); }, [sum] { return *sum; }};
}

Trial entt_remove_and_add() {
  const Registry registry = std::make_shared<entt::registry>();
  const auto run = [registry, entities = create_many(*registry)] {
    for (std::size_t i = 0; i < many; ++i) {
      registry->remove<Pace>(entities[i]);
      registry->emplace<Pace>(entities[i], pace_of(i + 1));
    }
  };
  return {[run] { return timed(run); }, [registry] { return sum_of<Place, Pace>(*registry); }};
}

Trial entt_despawn() {
  return from_scratch([](entt::registry& registry) {
    const std::vector<entt::entity> entities = in_random_order(create_many(registry));
    return timed([&] {
      for (std::size_t i = few; i < many; ++i) registry.destroy(entities[i]);
    });
  });
}

Trial entt_four_systems(std::uint32_t count) {
  const Registry registry = std::make_shared<entt::registry>();
  for (std::uint32_t i = 0; i < count; ++i) {
    const entt::entity entity = create(*registry, place_of(i), health_of(i));
    if (i % 4 != 1) registry->emplace<Pace>(entity, pace_of(i));
    if (i % 4 != 2) registry->emplace<Age>(entity);
    if (i % 4 != 3) registry->emplace<Damage>(entity, damage_of(i));
  }
  const auto run = [registry, count] {
    for (std::uint32_t done = 0; done < many; done += count) {
      registry->view<Place, const Pace>().each([](Place& place, const Pace& pace) { move(place, pace); });
      registry->view<Age>().each([](Age& age) { grow_older(age); });
      registry->view<Health, const Damage>().each([](Health& health, const Damage& damage) { hurt(health, damage); });
      registry->view<Health>().each([](Health& health) { revive(health); });
    }
  };
  return {[run] { return timed(run); },
          [registry] { return sum_of<Place, Health>(*registry) + sum_of<Age>(*registry); }};
}

Trial entt_tag() {
  const Registry registry = std::make_shared<entt::registry>();
  for (std::uint32_t i = 0; i < taggable; ++i)
    create(*registry, place_of(i), pace_of(i), turn_of(i), health_of(i), damage_of(i));
  auto run = [registry, tick = 0U, due = std::vector<entt::entity>()]() mutable {
    return timed([&] {
      due.clear();
      registry->view<const Age>().each([&, turn = ++tick % 10](entt::entity entity, const Age& age) {
        if (age.ticks == turn) due.push_back(entity);
      });
      for (const entt::entity entity : registry->view<Marked>()) registry->remove<Marked>(entity);
      for (const entt::entity entity : due) registry->emplace<Marked>(entity);
    });
  };
  return {run, [registry] { return sum_of<Place, Health, Marked>(*registry); }};
}

Trial entt_many_archetypes() {
  const Registry registry = std::make_shared<entt::registry>();
  for (std::uint32_t i = 0; i < flagged; ++i) {
    const entt::entity entity = create(*registry, place_of(i), pace_of(i));
    [&]<std::uint32_t... Bit>(std::integer_sequence<std::uint32_t, Bit...>) {
      ((i >> Bit & 1 ? registry->emplace<Flag<Bit>>(entity) : void()), ...);
    }(std::make_integer_sequence<std::uint32_t, flag_count>{});
  }
  const auto run = [registry] {
    for (std::uint32_t done = 0; done < many; done += flagged)
      registry->view<Place, const Pace>().each([](Place& place, const Pace& pace) { move(place, pace); });
  };
  return {[run] { return timed(run); }, [registry] { return sum_of<Place, Pace>(*registry); }};
}

/// EnTT's usual id has room for 1,048,575 entities.
enum class WideEntity : std::uint64_t {};
using WideRegistry = entt::basic_registry<WideEntity>;

template <auto System, class... Components>
void pass(WideRegistry& registry) {
  registry.view<Components...>().each([](Components&... components) { System(components...); });
}

Trial entt_chain() {
  const auto registry = std::make_shared<WideRegistry>();
  for (std::uint32_t i = 0; i < chained; ++i) create(*registry, start_of(i), launch_of(i), Heat{});
  const auto run = [registry] {
    pass<gravity, Velocity>(*registry);
    pass<drag, Velocity>(*registry);
    pass<pull, const tw::Position, Velocity>(*registry);
    pass<advance, const Velocity, tw::Position>(*registry);
    pass<bounce, const tw::Position, Velocity>(*registry);
    pass<clamp, tw::Position>(*registry);
    pass<warm, const Velocity, Heat>(*registry);
    pass<cool, Heat>(*registry);
  };
  return {[run] { return timed(run); }, [registry] { return sum_of<tw::Position, Velocity, Heat>(*registry); }};
}

}  // namespace

const Implementation in_entt{entt_spawn,   entt_spawn_in_bulk, entt_get, entt_remove_and_add,
                             entt_despawn, entt_four_systems,  entt_tag, entt_many_archetypes,
                             entt_chain};

}  // namespace bench::everyday
