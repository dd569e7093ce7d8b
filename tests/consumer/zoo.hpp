// A game whose components are as awkward as types get. Compilers exchange its files in scripts/check-package, and those
// of format 2 in tests/fixtures were made by it, so it must compute the same for good.
#pragma once

#include <cstring>
#include <glm/mat2x2.hpp>
#include <tickwork/sim.hpp>

// NOLINTBEGIN(modernize-avoid-c-arrays)
namespace zoo {

using namespace std::chrono_literals;

enum class Mood : std::uint8_t { calm, angry, asleep };
enum Gait { walking, running };
enum class Senses : std::uint16_t { sight = 1, smell = 2, sonar = 1024 };

struct Ordinary {
  bool awake = true;
  double weight = 0;
  Mood mood = Mood::calm;
  Gait gait = walking;
  Senses senses = Senses::sight;
  std::int16_t steps[3] = {};
  std::array<glm::vec2, 2> eyes{};
  glm::quat facing{1, 0, 0, 0};
  glm::mat2 basis{1};
  std::chrono::milliseconds age{};
  tw::Entity friend_of{};
  tw::Timer meals{};
  tw::Random luck{};
  struct Paw {
    char claws;
    int size;
  } paw{};
};

struct Choice {
  std::variant<std::monostate, glm::vec3, tw::Entity, std::optional<std::int64_t>> order;
  std::optional<Ordinary::Paw> raised;
};

/// Its fields cannot be seen, and neither can those of the next three.
struct Bits {
  std::uint8_t team : 3, alive : 1;
};

class Constructed {
 public:
  Constructed(char little, long long large) : little_(little), large_(large) {}
  long long sum() const { return little_ + large_; }

 private:
  char little_;
  long long large_;
};

struct Derived : Ordinary::Paw {
  bool muddy;
};

struct Punned {
  char kind;
  union {
    float real;
    std::int32_t whole;
  };
};

class Declared {
 public:
  Declared() = default;
  explicit Declared(int seed)
      : level_(seed % 2 == 0 ? -4 : 3), mood_(static_cast<Mood>(seed % 3)), purse_(seed % 100) {}

  void describe_fields(tw::Fields& field) const {
    field("level", level_)("tame", tame_)("mood", mood_);
    field("purse", purse_).was("coins").range(0, 99);
  }

 private:
  int level_ : 4 = 0;
  bool tame_ : 1 = true;
  Mood mood_ : 2 = Mood::calm;
  std::int32_t purse_ = 0;
};

struct Owning {
  tw::String name;
  tw::List<Choice> plans;
  std::string nickname;
  std::vector<std::pair<int, tw::String>> memories;
};

struct Tree {
  tw::List<Tree> branches;
};

/// Compilers spell this type's template arguments differently.
template <class T, class Spare = std::uint64_t>
struct Cage {
  T inmate{};
};
template <class T, std::size_t Count = 2>
struct Row {
  std::array<T, Count> cells{};
};
struct Tag {};

struct Census {
  std::uint64_t births = 0;
  std::uint64_t deaths = 0;
  tw::List<tw::String> log;
};

/// Posted from outside.
struct Rename {
  tw::String name;
};

/// The result of a job.
struct Forecast {
  std::vector<std::int64_t> days;
};

/// A value whose dead bytes are `junk`.
template <class T, class... Arguments>
void spawn_dirty(const tw::Commands& commands, tw::Entity entity, int junk, Arguments... arguments) {
  alignas(T) std::array<std::byte, sizeof(T)> room;
  std::memset(room.data(), junk, room.size());
  tw::detail::escape(room.data());
  commands.add(entity, *new (room.data()) T{arguments...});
}

inline void breed(const tw::Tick& tick, const tw::Commands& commands, int junk) {
  struct Local {
    short legs;
  };
  const int roll = static_cast<int>(tick.random().below(1000));
  const tw::Entity born =
      commands.spawn(Cage<std::int64_t>{roll}, Cage<glm::vec3>{{1, 2, roll}}, Row<unsigned short>{}, Cage<Local>{},
                     Cage<std::chrono::seconds>{}, Declared(roll), tw::Lifetime::after(tick, 100ms));
  commands.add(born, Ordinary{.weight = roll / 3.0, .mood = Mood::angry, .senses = Senses{1025}, .friend_of = born});
  spawn_dirty<Choice>(commands, born, junk, born, std::nullopt);
  Bits bits;
  std::memset(&bits, junk, sizeof bits);
  bits.team = roll & 7, bits.alive = 1;
  commands.add(born, bits);
  spawn_dirty<Constructed>(commands, born, junk, 'c', roll);
  spawn_dirty<Derived>(commands, born, junk, Ordinary::Paw{'d', roll}, true);
  commands.add(born, Punned{'p', {1.5F}});
  commands.add(born,
               Owning{"number " + std::to_string(roll), {}, "a nickname that is too long to be short", {{1, "one"}}});
  commands.spawn(Tree{{Tree{}, Tree{{Tree{}}}}}, Cage<short>{}, Tag{}, tw::Tween<std::int64_t>{0, roll});
  commands.start_due(tick.number + 3, [roll] { return Forecast{{roll, roll + 1}}; });
}

/// The state does not depend on `junk`.
inline void set_up(tw::Simulation& sim, int junk = 0) {
  sim.add_resource(Census{});
  sim.add_system("breed", [junk](const tw::Tick& tick, tw::Commands commands) { breed(tick, commands, junk); });
  sim.add_system("plan", [](const tw::Tick& tick, Owning& owning, Choice& choice, tw::Events<Rename> renames) {
    choice.order = tick.number % 2 == 0 ? decltype(choice.order)(glm::vec3(1)) : std::optional<std::int64_t>();
    owning.plans.push_back(choice);
    if (owning.plans.size() > 2) owning.plans.pop_front();
    for (const Rename& rename : renames) owning.name = rename.name;
  });
  sim.add_system("count",
                 [](tw::Events<tw::Added<Bits>> born, tw::Events<tw::Removed<Owning>> dead,
                    tw::Events<tw::Changed<Choice>> changed, tw::Events<Forecast> forecasts, tw::Res<Census> census) {
                   census->births += born.size() + changed.size();
                   for (const Forecast& forecast : forecasts) census->deaths += forecast.days.at(1);
                   for (const tw::Removed<Owning>& gone : dead) census->log = {gone.value.name, "is gone"};
                 },
                 {.every = 4});
}

inline void play(tw::Simulation& sim, int ticks) {
  for (; ticks > 0; --ticks) {
    if (ticks % 5 == 0) sim.post(Rename{"größe " + std::to_string(ticks)});
    sim.step();
  }
}

}  // namespace zoo
// NOLINTEND(modernize-avoid-c-arrays)
