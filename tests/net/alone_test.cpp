#include <gmock/gmock.h>

#include "net/arena.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace arena {
namespace {

using tw::test::fails_with;

void run_ticks(Machine& machine, int count) { tw::run(machine.match, {.unpaced = true, .ticks = count}); }

TEST(Alone, IsTheSameGameAsAHostWithNoGuests) {
  Room room;
  Machine& alone = room.add({.last_tick = 90});
  Machine& host = room.host(room.add({.last_tick = 90}));
  ASSERT_TRUE(room.run_until([&] {
    for (Machine* machine : {&alone, &host}) {
      machine->steer = {static_cast<float>(machine->tick() / 10 % 3), machine->tick() % 20 == 0};
      if (machine->tick() == 30 && machine->orders == 0) machine->order(3);
    }
    return room.is_over();
  }));
  EXPECT_THAT(alone.tally(), testing::FieldsAre(1, 0, 0, 1, 0, 3));
  EXPECT_EQ(alone.sim.state_hash(), host.sim.state_hash());
  EXPECT_FALSE(alone.match.network_status());
}

TEST(Alone, RewindsAndKeepsItsFutureUntilThePlayerActs) {
  Machine machine;
  machine.steer.push = 1;
  run_ticks(machine, 30);
  machine.steer.push = 0;
  run_ticks(machine, 30);

  machine.match.seek(10);
  run_ticks(machine, 5);
  EXPECT_EQ(machine.place_of(0), 14);
  EXPECT_EQ(machine.match.reach().newest, 60);

  machine.order();
  run_ticks(machine, 5);
  EXPECT_EQ(machine.place_of(0), 14);
  EXPECT_EQ(machine.match.reach().newest, 20);
}

TEST(Alone, ASaveOfAMatchLosesItsOtherPlayers) {
  const tw::test::ScratchFolder folder;
  Room room;
  Machine& host = room.host({.players = 3});
  room.join();
  room.join();
  host.steer.push = 1;
  room.run_for(1s);
  host.sim.save(folder / "save");

  Machine alone;
  alone.sim.load(folder / "save");
  run_ticks(alone, 2);
  EXPECT_THAT(alone.tally(), testing::FieldsAre(3, 0, 2, 0, 0, 0));
  EXPECT_EQ(alone.place_of(0), host.place_of(0));

  // A host that starts from it keeps those who are there in its first tick.
  Room next;
  next.add().sim.load(folder / "save");
  next.host(next.machines.back(), {.players = 2});
  Machine& guest = next.join();
  next.run_for(1s);
  EXPECT_THAT(guest.tally(), testing::FieldsAre(3, 0, 1, 0, 0, 0));
}

TEST(Alone, HoldsWhatWasLastPosted) {
  tw::Simulation sim({.threads = 1});
  tw::net::Match match(sim);
  match.add_input<glm::vec2>();
  sim.post(glm::vec2(1, 2));
  sim.post(glm::vec2(3, 4));
  tw::run(match, {.unpaced = true, .ticks = 3});
  const auto& inputs = sim.resource<tw::net::Inputs<glm::vec2>>();
  EXPECT_EQ(inputs[0], glm::vec2(3, 4));
  for (const int other : {-1, 1, 16, 99}) EXPECT_EQ(inputs[other], glm::vec2(0, 0));
}

TEST(Misuse, OfInputIsNamedEvenAlone) {
  const auto run_after = [](const auto& prepare) {
    return [prepare] {
      Machine machine;
      prepare(machine);
      run_ticks(machine, 1);
    };
  };
  EXPECT_THAT(run_after([](Machine& machine) { machine.sim.add_system("keys", [](const tw::Input&) {}); }),
              fails_with("system 'keys' takes tw::Input"));
  EXPECT_THAT(run_after([](Machine& machine) { machine.sim.add_system("click", [](tw::Events<tw::PickEvent>) {}); }),
              fails_with("system 'click' takes tw::PickEvent"));
  EXPECT_THAT(run_after([](Machine& machine) { machine.sim.post(Bonus{}); }), fails_with("add_command<arena::Bonus>"));
  EXPECT_THAT(run_after([](Machine& machine) { machine.sim.post(Order{-1}); }), fails_with("Order.serial is -1"));
  EXPECT_THAT(run_after([](Machine& machine) { machine.order(9000); }), fails_with("at most 16384"));
  EXPECT_THAT(run_after([](Machine& machine) { machine.steer.push = NAN; }), fails_with("arena::Steer", "nan"));
}

TEST(Misuse, OfAMatchIsNamed) {
  EXPECT_THAT([] { Machine({.prediction = -1}); }, fails_with("MatchOptions::prediction is -1"));
  EXPECT_THAT([] { Machine({.timeout = 1h}); }, fails_with("timeout"));
  EXPECT_THAT([] { Machine({.hash_interval = 63}); }, fails_with("a power of two"));

  Room room;
  Machine& host = room.add();
  EXPECT_THAT([&] { host.match.add_command<Steer>(); }, fails_with("already"));
  struct Sealed {
    explicit Sealed(float = 0) {}
    float angle = 0;
  };
  EXPECT_THAT([&] { host.match.add_command<Sealed>(); }, fails_with("Sealed", "describe_fields"));
  EXPECT_THAT([&] { room.host(host, {.players = 17}); }, fails_with("HostOptions::players is 17"));
  room.host(host);
  room.run_for(100ms);
  EXPECT_THAT([&] { room.join(host); }, fails_with("call `leave` first"));
  EXPECT_THAT([&] { host.match.seek(1); }, fails_with("call `leave` first"));
  host.sim.step();
  EXPECT_THAT([&] { room.turn(); }, fails_with("run the match, and not the simulation"));
}

TEST(Misuse, OfTheRateIsTheSendersOwnErrorOnceMuchIsWaiting) {
  Room room;
  Machine& host = room.host();
  Machine& guest = room.join();
  room.run_for(1s);
  for (int i = 0; i < 10; ++i) guest.order(8000);
  room.run_for(500ms);
  EXPECT_EQ(host.tally().orders, 5);
  room.run_for(3s);
  EXPECT_THAT(host.tally(), testing::FieldsAre(2, 0, 0, 10, 0, 0));

  for (int i = 0; i < 300; ++i) guest.order(8000);
  EXPECT_THAT([&] { room.run_for(1s); }, fails_with("may send 32 KiB a second"));
}

/// Has a bot send each tick's number, and adds up those that arrive in the very next tick, and all of them.
struct Echo {
  struct Said {
    std::int64_t tick;
  };

  explicit Echo(Machine& machine) {
    machine.match.add_command<Said>([this, &machine](int player) {
      asked_for = player;
      return std::vector<Said>(2, {machine.tick()});
    });
    machine.sim.add_resource(std::array<int, 2>{});
    machine.sim.add_system(
        "echo", [](const tw::Tick& tick, tw::Events<tw::net::From<Said>> said, tw::Res<std::array<int, 2>> counts) {
          for (const auto& [player, value] : said) ++(*counts)[value.tick + 1 == tick.number ? 0 : 1];
        });
  }

  std::optional<int> asked_for;
};

TEST(Bots, AloneActInTheVeryTickAndLeaveAFutureAndAReplayAsTheyAre) {
  const tw::test::ScratchFolder folder;
  Machine machine;
  Echo echo(machine);
  machine.sim.record(folder / "run.tw");
  run_ticks(machine, 30);
  machine.sim.stop_recording();
  EXPECT_THAT((machine.sim.resource<std::array<int, 2>>()), testing::ElementsAre(60, 0));

  echo.asked_for.reset();
  machine.match.seek(10);
  run_ticks(machine, 5);
  EXPECT_EQ(machine.match.reach().newest, 30);
  machine.sim.replay(folder / "run.tw");
  run_ticks(machine, 30);
  EXPECT_FALSE(echo.asked_for);
}

TEST(Bots, PlayForTheirOwnPlayerAndNotForASpectator) {
  Room room;
  std::array machines{&room.add({.last_tick = 90}), &room.add(), &room.add()};
  const std::array echoes{std::make_unique<Echo>(*machines[0]), std::make_unique<Echo>(*machines[1]),
                          std::make_unique<Echo>(*machines[2])};
  room.host(*machines[0], {.players = 2});
  room.join(*machines[1], {.delay = 30ms});
  room.join(*machines[2], {}, {.spectate = true});
  ASSERT_TRUE(room.run_out());
  EXPECT_EQ(echoes[0]->asked_for, 0);
  EXPECT_EQ(echoes[1]->asked_for, 1);
  EXPECT_EQ(echoes[2]->asked_for, std::nullopt);
  const auto [at_once, later] = machines[0]->sim.resource<std::array<int, 2>>();
  EXPECT_GT(at_once + later, 2 * 90 + 100);
  for (Machine* machine : machines) EXPECT_EQ(machine->sim.state_hash(), machines[0]->sim.state_hash());
}

}  // namespace
}  // namespace arena
