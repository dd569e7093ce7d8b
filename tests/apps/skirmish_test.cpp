// The game as a player starts it: from a shell, on loopback, and with a mouse in a real window.
#include <nlohmann/json.hpp>

#include "apps/screen.hpp"

namespace tw::test {
namespace {

using nlohmann::json;

json skirmish_report(const ScratchFolder& folder, const std::string& flags) {
  const Outcome outcome = execute(folder, "tickwork-skirmish --unpaced --report - " + flags);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.err, "");
  return json::parse(outcome.out);
}

TEST(Skirmish, ABotPlaysToTheWinAndItsReplayEndsAlikeWithOrWithoutAPicture) {
  const ScratchFolder folder;
  const json played = skirmish_report(folder, "--display none --bot --units 300 --seed 5 --threads 2 --record r.tw");
  EXPECT_EQ(played[played["winner"].get<std::string>() + "_points"], 120);
  const json replayed =
      skirmish_report(folder, "--display offscreen --size 64x48 --fps 5 --replay r.tw --screenshot s.png");
  for (const char* field : {"state_hash", "tick", "units", "seed", "winner"}) EXPECT_EQ(replayed[field], played[field]);
  EXPECT_THAT(folder.read("s.png"), testing::StartsWith("\x89PNG"));

  expect_refusal(folder, "tickwork-skirmish --units 1", 2, "from 2 to 1000000");
  expect_refusal(folder, "tickwork-stress --display none --replay r.tw", 1, "another app");
}

TEST(Skirmish, AGuestGetsTheHostsBattleAndEndsOnItsHash) {
  const ScratchFolder folder;
  const std::string run = "tickwork-skirmish --display none --bot --threads 1 ";
  skirmish_report(folder, "--display none --units 600 --ticks 800 --save s.tw");
  Process host(folder, run + "--load s.tw --host 0 --players 2 --ticks 860 --report host.json");
  ASSERT_TRUE(in_time([&] { return host.output().find('\n') != std::string::npos; }));
  const std::string line = host.output().substr(0, host.output().find('\n'));
  const Outcome guest = execute(folder, run + "--net-delay 20 --report - --join " + line.substr(line.rfind(' ') + 1));
  ASSERT_EQ(guest.status, 0) << guest.err;
  ASSERT_EQ(host.wait().status, 0);
  EXPECT_EQ(json::parse(guest.out)["units"], 600);
  EXPECT_EQ(json::parse(guest.out)["state_hash"], json::parse(folder.read("host.json"))["state_hash"]);
}

TEST(Window, SkirmishTakesAnOrderFromTheMouseAndSavesAndQuitsFromItsMenu) {
  Screen screen;
  Process game =
      screen.start("ALSOFT_DRIVERS=null tickwork-skirmish --units 400 --size 800x600 --shadows off --record r.tw");
  ASSERT_TRUE(in_time([&] { return screen.xdotool("Skirmish.*ticks", "windowmove %1 0 0 windowfocus %1"); }));
  const auto xdotool = [&](const std::string& commands) { screen.start("xdotool " + commands).wait(); };
  const auto menu_is = [&](bool shown) {
    return in_time([&] {
      screen.grab();
      return (screen.range_at({286, 300}).second < 30) == shown;
    });
  };

  xdotool("mousemove 200 120 mousedown 1 mousemove 790 590 mouseup 1");
  ASSERT_TRUE(in_time([&] {
    xdotool("mousemove 400 150 click 3");
    return screen.start("tickwork-inspect dump r.tw").wait().out.find("From<skirmish::Order> {") != std::string::npos;
  }));
  xdotool("key Escape");
  ASSERT_TRUE(menu_is(true));
  xdotool("mousemove 400 283 click 1");
  ASSERT_TRUE(menu_is(false));
  EXPECT_TRUE(in_time([&] { return exists(screen.path_of("skirmish.save")); }));
  xdotool("key Escape");
  ASSERT_TRUE(menu_is(true));
  xdotool("mousemove 400 385 click 1");
  const Outcome outcome = game.wait();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

}  // namespace
}  // namespace tw::test
