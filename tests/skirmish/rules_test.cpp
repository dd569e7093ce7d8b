#include <ranges>

#include "skirmish/game.hpp"
#include "skirmish/rules/pathfinding.hpp"

namespace skirmish {
namespace {

/// The local player is red, and blue has a player too, so that the computer gives no orders.
class Rules : public testing::Test {
 protected:
  Rules() {
    game.play(1);
    game.sim.resource<Seats>().of[1].side = Side::blue;
  }

  /// Plays until `holds`, for at most two minutes of the game.
  bool play_until(const auto& holds) {
    for (int second = 0; second < 120 && !holds(); ++second) game.play(30);
    return holds();
  }

  int strength(tw::Entity company) const { return game.sim.get<Company>(company).strength(); }
  const Orders& orders(tw::Entity company) const { return game.sim.get<Orders>(company); }

  Game game{400};
  tw::Entity riders = game.company(Side::red, Kind::rider);
};

TEST(Armies, HaveExactlyTheUnitsThatWereAskedFor) {
  for (const std::uint32_t units : {0, 1, 2, 99, 401, 1234}) {
    Game game(units);
    game.play(2);
    EXPECT_EQ(game.soldiers(), units);
  }
}

TEST(Paths, GoRoundALakeOnlyIfThatIsQuicker) {
  const auto farthest_from_the_line = [](int half_length) {
    Terrain terrain;
    terrain.points.resize(std::size_t{30} * Terrain::rows);
    for (int x = 13; x <= 16; ++x) {
      for (int z = 26 - half_length; z <= 26 + half_length; ++z) terrain.points.edit(x * Terrain::rows + z).pace = 0.3F;
    }
    const tw::List<glm::vec2> path = find_path(terrain, {10, 0}, {105, 1});
    EXPECT_EQ(path.back(), glm::vec2(105, 1));
    return std::ranges::max(path | std::views::transform([](glm::vec2 waypoint) { return std::abs(waypoint.y); }));
  };
  EXPECT_GT(farthest_from_the_line(5), 15);
  EXPECT_LT(farthest_from_the_line(24), 5);
}

TEST_F(Rules, QueuedOrdersAreCarriedOutInTurnAndANewOneReplacesThem) {
  game.sim.post(Order{riders, {10, 40}});
  game.sim.post(Order{.company = riders, .goal = {60, 40}, .queued = true});
  game.play(1);
  ASSERT_TRUE(play_until([&] { return orders(riders).queue.size() == 1; }));
  EXPECT_LT(glm::distance(game.place_of(riders), {10, 40}), 12);
  ASSERT_TRUE(play_until([&] { return orders(riders).queue.empty(); }));
  EXPECT_LT(glm::distance(game.place_of(riders), {60, 40}), 3);

  for (int i = 0; i < 100; ++i) game.sim.post(Order{.company = riders, .goal = {i, 0}, .queued = true});
  game.play(1);
  EXPECT_EQ(orders(riders).queue.size(), Orders::max_queued);
  game.sim.post(Order{riders, {5, 5}});
  game.play(1);
  EXPECT_EQ(orders(riders).queue.size(), 1);
}

TEST_F(Rules, OrdersThatAPlayerMayNotGiveDoNoHarm) {
  const tw::Entity theirs = game.company(Side::blue, Kind::rider);
  const tw::Entity archers = game.company(Side::red, Kind::archer);
  game.sim.post(Order{theirs, {0, 0}});
  game.sim.post(Order{tw::Entity{900'000, 7}, {0, 0}});
  game.sim.post(Order{.company = archers, .target = riders});
  game.sim.post(Order{.company = archers, .target = {900'000, 7}, .queued = true});
  game.sim.post(Order{riders, {3e38F, -3e38F}});
  game.play(30);
  EXPECT_TRUE(orders(theirs).queue.empty());
  EXPECT_TRUE(orders(archers).queue.empty());
  EXPECT_EQ(orders(riders).queue.front().goal, glm::vec2(71, 1 - Terrain::half_depth));
}

TEST_F(Rules, ABeaconThatIsHeldScoresUntilTheWinAndARematchStartsAfresh) {
  game.battle().goal = 10;
  game.sim.post(Order{riders, {36, 0}});
  ASSERT_TRUE(play_until([&] { return game.battle().winner.has_value(); }));
  game.play(90);
  EXPECT_EQ(game.battle().winner, Side::red);
  EXPECT_THAT(game.battle().points, testing::ElementsAre(10, 0));

  const Terrain old_field = game.sim.resource<Terrain>();
  game.sim.post(Vote::rematch);
  game.play(30);
  EXPECT_EQ(game.battle().round, 0) << "the other player has not voted";
  game.sim.resource<Seats>().of[1].vote = Vote::finish;
  game.play(2);
  EXPECT_EQ(game.battle().round, 1);
  EXPECT_FALSE(game.battle().winner);
  EXPECT_FALSE(game.sim.resource<Terrain>() == old_field);
  EXPECT_EQ(game.soldiers(), 400);
}

TEST(Computer, WaitsFiveSecondsAtTheStartOfEachBattle) {
  Game game(400);
  const auto orders_given = [&] {
    std::size_t count = 0;
    game.sim.each([&](const Orders& orders) { count += orders.queue.size(); });
    return count;
  };
  for (std::uint32_t round = 0; round < 2; ++round) {
    game.play(145);
    ASSERT_EQ(game.battle().round, round);
    EXPECT_EQ(orders_given(), 0);
    game.play(155);
    EXPECT_GT(orders_given(), 0);
    game.sim.post(Vote::rematch);
  }
}

TEST(Kinds, EachBeatsItsPreyWhichComesBackFromItsCamp) {
  for (const Kind kind : kinds) {
    Game game(400);
    const tw::Entity hunters = game.company(Side::red, kind);
    const tw::Entity prey = game.company(Side::blue, stats(kind).prey);
    std::vector<tw::Entity> others;
    game.sim.each([&](tw::Entity entity, const Company&) {
      if (entity != hunters && entity != prey) others.push_back(entity);
    });
    for (const tw::Entity entity : others) game.sim.despawn(entity);
    game.sim.resource<Seats>().of[1].side = Side::blue;
    game.sim.edit<Orders>(hunters).queue.push_back({.company = hunters, .target = prey});
    game.sim.edit<Orders>(prey).queue.push_back({.company = prey, .target = hunters});

    const auto strength = [&](tw::Entity company) { return game.sim.get<Company>(company).strength(); };
    game.sim.post(tw::net::Joined{0});
    do {
      game.sim.step(30);
    } while (strength(prey) > 0 && strength(hunters) > 0 && game.sim.moment().tick < 3000);
    EXPECT_EQ(strength(prey), 0) << index(kind);
    EXPECT_GT(strength(hunters), 5) << index(kind);
    game.sim.step(630);
    EXPECT_EQ(strength(prey), Company::full_size) << index(kind);
  }
}

}  // namespace
}  // namespace skirmish
