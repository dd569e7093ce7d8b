// Three versions of a game's types.
#pragma once

#include "sim/fixtures.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test::patching {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::UnorderedElementsAre;

namespace v1 {

enum class Job { miner, guard };

struct Unit {
  static constexpr std::string_view stable_name = "Unit";
  std::int16_t hp;
  float speed;
  Job job;
  std::array<glm::vec2, 4> path;
  int path_length;
  bool selected;
};
struct Poison {
  static constexpr std::string_view stable_name = "Poison";
  int left;
};
struct Bank {
  static constexpr std::string_view stable_name = "Bank";
  int coins = 0;
};
struct Wage {
  static constexpr std::string_view stable_name = "Wage";
  int amount;
};

}  // namespace v1

namespace v2 {

enum class Job : std::uint8_t { scout, guard, miner };

struct Unit {
  static constexpr std::string_view stable_name = "Unit";
  double speed = 0;
  std::int32_t hp = 0;
  int armour = 3;
  Job job{};
  List<glm::vec2> route;
};
struct Bank {
  static constexpr std::string_view stable_name = "Bank";
  std::int64_t gold = 0;
  void describe_fields(Fields& field) const { field("gold", gold).was("coins"); }
};
struct Wage {
  static constexpr std::string_view stable_name = "Wage";
  int bonus = 100;
  int amount = 0;
};
struct Weather {
  static constexpr std::string_view stable_name = "Weather";
  int wind = 0;
};

}  // namespace v2

namespace v3 {

struct Unit {
  static constexpr std::string_view stable_name = "Unit";
  String name = "recruit";
  List<glm::vec3> route;
  float health = 0;
  std::optional<int> armour;
  v2::Job job{};
  double speed = 0;
};

}  // namespace v3

class Patching : public testing::Test {
 protected:
  ScratchFolder folder;
  std::filesystem::path file = folder / "slot.tw";
  SimulationOptions options{
      .threads = 1, .app = "game", .on_warning = [this](std::string_view text) { warning = text; }};
  std::string warning;
};

}  // namespace tw::test::patching
