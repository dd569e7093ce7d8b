// A small world whose types have a field of each kind.
#pragma once

#include <gmock/gmock.h>

#include <tickwork/sim.hpp>
#include <tickwork/sim/inspector.hpp>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace camp {

enum class Mood : std::uint8_t { calm, wary, angry };

struct Health {
  int points = 100;
};
struct Name {
  tw::String text;
};
struct Walking {
  float speed = 1;
};
struct Resting {
  int ticks = 0;
};

struct Unit {
  Mood mood = Mood::calm;
  bool brave = false;
  std::uint8_t rank = 1;
  std::chrono::milliseconds delay{250};
  tw::Entity target{};
  std::optional<float> aim{};
  std::variant<Resting, Walking> doing{};
  tw::List<glm::vec2> path{};
  std::array<char, 8> tag{};

  void describe_fields(tw::Fields& field) const { field("rank", rank).range(1, 5); }
};

struct Score {
  std::int64_t total = 0;
};

struct Asleep {};

/// Posted.
struct Blow {
  tw::Entity victim;
  int damage;
};

inline constexpr float quiet_nan = std::numeric_limits<float>::quiet_NaN();

/// Whoever is hit loses health, and all heal up to 100 in every tick.
struct Camp {
  explicit Camp(const tw::SimulationOptions& options = {.threads = 2, .history = true}) : sim(options) {
    sim.add_resource(Score{});
    sim.add_system("hit", [](tw::Events<Blow> blows, tw::Lookup<Health> healths, tw::Res<Score> score) {
      for (const Blow& blow : blows) {
        healths.find(blow.victim)->points -= blow.damage;
        score->total += blow.damage;
      }
    });
    sim.add_system("heal", [](Health& health, tw::Without<Asleep>) { ++health.points; });
    sim.add_system("limit", [](Health& health) { health.points = std::min(health.points, 100); });
    sim.add_system("bury", [](tw::Entity self, const Health& health, tw::Commands commands) {
      if (health.points <= 0) commands.despawn(self);
    });
  }

  void hit(tw::Entity victim, int damage) {
    sim.post(Blow{victim, damage});
    sim.step();
  }

  std::string text_of(const tw::FieldPath& field) const {
    const std::optional<tw::FieldValue> value = inspector.value(field);
    return value ? value->text : "not there";
  }

  tw::Simulation sim;
  tw::Inspector inspector{sim};
  tw::Entity ada = sim.spawn(Name{"Ada Quill"}, Health{}, Unit{.path = {{1, 2}, {3, 4}}}, tw::Position{});
  tw::Entity bo = sim.spawn(Name{"Bo"}, Health{}, Unit{.target = ada, .aim = 0.5F, .doing = Walking{}}, Asleep{});
};

inline std::string words(const std::optional<tw::FieldChange>& change) {
  return change ? to_string(*change) : "nothing";
}

}  // namespace camp

namespace tw::test {
using namespace camp;
using testing::ElementsAre;
using testing::HasSubstr;
}  // namespace tw::test
