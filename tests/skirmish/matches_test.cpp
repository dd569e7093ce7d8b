// Bots play whole matches, which must come out the same however they are run.
#include "skirmish/game.hpp"
#include "support/scratch_folder.hpp"

namespace skirmish {
namespace {

#if defined(TICKWORK_SANITIZED) || defined(TICKWORK_EMULATED)
constexpr std::uint32_t points_to_win = 5;
#else
constexpr std::uint32_t points_to_win = 120;  // As the game has it.
#endif

constexpr Autopilot bot{.gives_orders = true, .vote = Vote::finish};
constexpr std::int64_t longest_match = 30'000;

TEST(Matches, EndOnOneHashOnAnyThreadCountAndInReplay) {
  const tw::test::ScratchFolder folder;
  Game first(400, bot);
  first.battle().goal = points_to_win;
  first.sim.record(folder / "match.tw");
  first.play(longest_match);
  first.sim.stop_recording();
  ASSERT_TRUE(first.battle().winner);
  EXPECT_LT(first.sim.moment().tick, longest_match) << "the bot's vote ends it";

  Game threaded(400, bot, {.threads = 3, .inline_below = {}});
  threaded.battle().goal = points_to_win;
  threaded.play(longest_match);
  EXPECT_EQ(threaded.sim.state_hash(), first.sim.state_hash());

  Game replay(2);
  replay.sim.replay(folder / "match.tw");
  replay.play(longest_match);
  EXPECT_EQ(replay.sim.state_hash(), first.sim.state_hash());
}

TEST(Matches, AreWonEvenByTheSmallestArmies) {
  for (const std::uint32_t units : {2, 3, 10}) {
    Game game(units, bot);
    game.battle().goal = 5;
    game.play(5000);
    EXPECT_TRUE(game.battle().winner) << units;
  }
}

TEST(Matches, EndOnOneHashOverABadNetwork) {
  const tw::test::ScratchFolder folder;
  Game host(400, bot);
  Game guest(2, bot, {.threads = 2});
  Game ally(2, bot, {.threads = 1, .history = true}, {.prediction = 8});
  host.battle().goal = points_to_win;
  tw::net::FakeNetwork network;
  const auto bad_link = [&] {
    return tw::net::impair(network.connect(), {.delay = 40ms, .jitter = 10ms, .loss = 0.05}, 7);
  };
  host.match.host({.players = 2}, network.listen());
  guest.match.join({}, bad_link());
  guest.sim.record(folder / "guest.tw");

  std::vector playing{&host, &guest};
  for (tw::Duration now{}; !playing.empty() && now < 1000s; now += 10ms) {
    if (now == 10s) playing.emplace_back(&ally)->match.join({}, bad_link());
    std::erase_if(playing, [&](Game* game) { return !game->match.update(now); });
  }
  guest.sim.stop_recording();
  ASSERT_TRUE(playing.empty());
  ASSERT_TRUE(host.battle().winner);
  EXPECT_EQ(host.sim.resource<Seats>().count(Side::red), 2);
  EXPECT_GT(ally.match.status().network.rollbacks, 0);

  Game replay(2);
  replay.sim.replay(folder / "guest.tw");
  replay.play(longest_match);
  for (Game* game : {&guest, &ally, &replay}) EXPECT_EQ(game->sim.state_hash(), host.sim.state_hash());
}

TEST(Matches, GoOnAlikeAfterARewindOrALoadInTheThickOfTheFight) {
  const tw::test::ScratchFolder folder;
  Game game(400, bot, {.threads = 1, .history = true});
  game.play(810);
  ASSERT_LT(game.soldiers(), 400);
  game.sim.save(folder / "slot.tw");
  game.play(120);
  const std::uint64_t hash = game.sim.state_hash();
  game.match.seek(705);
  game.play(225);
  EXPECT_EQ(game.sim.state_hash(), hash);

  Game loaded(2, bot, {.threads = 1, .check_repeatability = true});
  loaded.sim.load(folder / "slot.tw");
  loaded.play(120);
  EXPECT_EQ(loaded.sim.state_hash(), hash);
}

// A recording holds its own hashes, so this fails if the rules come to compute anything else.
TEST(Matches, ThatWereStoredStillOpen) {
  Game replay(2);
  replay.sim.replay(TICKWORK_FIXTURES "/format-2-skirmish.recording");
  replay.play(longest_match);
  EXPECT_EQ(replay.sim.moment().tick, 900);

  Game loaded(2);
  EXPECT_THAT(loaded.sim.load(TICKWORK_FIXTURES "/format-2-skirmish.save", {}).dropped, testing::IsEmpty());
  EXPECT_EQ(loaded.sim.state_hash(), replay.sim.state_hash());
}

}  // namespace
}  // namespace skirmish
