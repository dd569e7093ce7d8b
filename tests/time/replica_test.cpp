#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tickwork/sim.hpp>
#include <tickwork/sim/replica.hpp>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace tw::test {
namespace {

struct Shove {
  Entity entity;
  float by = 0;
  bool teleports = false;
};
struct Thud {
  float by;
};
struct Crate {};

/// Crates that drift along x, and that input shoves along y and turns.
class Replicas : public testing::Test {
 protected:
  Replicas() {
    sim.spawn_many(
        crates, [](std::size_t i) { return std::tuple(Position(0, 0, static_cast<float>(i)), Rotation{}, Crate{}); });
    sim.add_system("drift", [](Position& position, With<Crate>) { position.x += 1; });
    sim.add_system("shove",
                   [](Events<Shove> shoves, Lookup<Position> positions, Lookup<Rotation> rotations, Commands commands) {
                     for (const auto& [entity, by, teleports] : shoves) {
                       commands.notify(Thud{by});
                       if (!entity) {
                         commands.spawn(Position(0, by, 0));
                       } else if (by < 0) {
                         commands.despawn(entity);
                       } else {
                         positions[entity].y += by;
                         rotations[entity] = rotation_about({0, 1, 0}, 1);
                         if (teleports) commands.teleport(entity, positions[entity]);
                       }
                     }
                   });
  }

  SnapshotRef next() {
    sim.step();
    return sim.publish();
  }

  void correct(std::int64_t ticks_back, std::initializer_list<Shove> shoves) {
    MessageList input;
    for (const Shove& shove : shoves) input.push_back(Message::of(shove));
    const std::int64_t present = sim.moment().tick;
    sim.correct_input(present - ticks_back, input);
    sim.seek(present);
  }

  void start_smoothing() {
    replica.smooth_corrections(std::chrono::milliseconds(200));
    for (int i = 0; i < 10; ++i) next();
  }

  Pose shown(const SnapshotRef& snapshot, Entity entity, float alpha = 1) {
    return locator.pose(*snapshot, entity, alpha).value_or(Pose{});
  }

  std::vector<Entity> crates = std::vector<Entity>(2100);
  Simulation sim{{.threads = 2, .history = true, .app = "crates"}};
  Replica replica{sim};
  Locator locator;
};

TEST_F(Replicas, ACorrectionIsEasedOutWithNoJumpEvenForARowThatMoved) {
  start_smoothing();
  const Entity last = crates.back();
  SnapshotRef before = sim.publish();
  correct(4, {{crates[3], -1}, {last, 100}});
  for (int tick = 1; tick <= 24; ++tick) {
    const SnapshotRef now = next();
    ASSERT_EQ(shown(now, last, 0).position, shown(before, last).position);
    ASSERT_EQ(shown(now, last, 0).rotation, shown(before, last).rotation);
    const float left = std::exp(static_cast<float>(tick) / -4);
    EXPECT_NEAR(shown(now, last).position.y, 100 * (1 - left), 0.01);
    EXPECT_NEAR(2 * std::asin(shown(now, last).rotation.y), 1 - left, 0.02);
    EXPECT_EQ(shown(now, last).position.x, sim.get<Position>(last).x);
    EXPECT_EQ(shown(sim.publish(), last).position, shown(now, last).position);
    EXPECT_EQ(sim.get<Position>(last).y, 100);
    before = now;
  }
  for (int tick = 0; tick < 5; ++tick) EXPECT_EQ(shown(next(), last).position.y, 100);
}

TEST_F(Replicas, AnObjectAtRestIsEasedAndThenShownExactly) {
  const Entity still = sim.spawn(Position{}, Rotation{});
  start_smoothing();
  correct(2, {{still, 100}});
  EXPECT_LT(shown(next(), still).position.y, 30);
  for (int tick = 0; tick < 30; ++tick) next();
  for (int tick = 0; tick < 5; ++tick) EXPECT_EQ(shown(next(), still, 0.5F).position.y, 100);
}

TEST_F(Replicas, WhatIsTeleportedOrSpawnedInEitherPastJumps) {
  start_smoothing();
  sim.post(Shove{crates[0], 100, true});
  sim.post(Shove{{}, 100});
  next();
  const SnapshotRef guessed = next();
  Entity newcomer;
  sim.each([&](Entity entity, With<Position>, Without<Crate>) { newcomer = entity; });
  ASSERT_EQ(shown(guessed, newcomer).position.y, 100);

  correct(1, {{crates[1], 100, true}, {{}, 50}, {crates[2], 100}});
  const SnapshotRef corrected = next();
  EXPECT_EQ(shown(corrected, crates[0], 0).position.y, 0);
  EXPECT_EQ(shown(corrected, crates[1], 0).position.y, 100);
  EXPECT_EQ(shown(corrected, newcomer, 0).position.y, 50);
  EXPECT_EQ(shown(corrected, crates[2], 0).position.y, 0);

  sim.post(Shove{crates[2], 1, true});
  EXPECT_EQ(shown(next(), crates[2], 0).position.y, 101);
}

TEST_F(Replicas, AHeldNoticeComesOnceConfirmedAndNeverFromADroppedTick) {
  const auto heard = [this] {
    std::vector<float> thuds;
    sim.notices().drain_events(INT64_MAX, [&](const NoticeEvent& event) {
      thuds.push_back(event.withdrawn ? -1 : event.message.as<Thud>().value_or(Thud{}).by);
    });
    return thuds;
  };
  replica.hold_until_confirmed<Thud>();
  replica.confirm(1);
  for (const float by : {1.0F, 2.0F, 3.0F, 4.0F}) sim.post(Shove{crates[0], by}), sim.step();
  EXPECT_THAT(heard(), testing::ElementsAre(1));
  correct(1, {{crates[0], 30}});
  replica.confirm(3);
  EXPECT_THAT(heard(), testing::ElementsAre(2, 30));

  replica.drop_predictions();
  EXPECT_EQ(sim.reach().newest, 3);
  sim.post(Shove{crates[0], 5});
  sim.step(3);
  EXPECT_THAT(heard(), testing::ElementsAre(5));
}

TEST_F(Replicas, ARecordingLeavesOutWhatWasNeverConfirmed) {
  const ScratchFolder folder;
  sim.record(folder / "file");
  replica.confirm(0);
  sim.step(10);
  replica.confirm(6);
  replica.drop_predictions();
  sim.step(2);
  sim.seek(3);
  sim.step(5);
  replica.confirm(9);
  sim.step(5);
  sim.stop_recording();

  sim.replay(folder / "file");
  std::vector<std::int64_t> ticks;
  while (sim.replaying()) sim.step(), ticks.push_back(sim.moment().tick);
  EXPECT_THAT(ticks, testing::ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9));
}

TEST_F(Replicas, ARecordingOfWhichNothingWasConfirmedStillOpens) {
  const ScratchFolder folder;
  sim.record(folder / "file");
  replica.confirm(0);
  sim.step(3);
  replica.drop_predictions();
  sim.stop_recording();
  sim.replay(folder / "file");
  EXPECT_FALSE(sim.replaying());
}

TEST_F(Replicas, ACheckpointIsASaveOfItsOwnTick) {
  sim.step(5);
  const StateHashes hashes = replica.hashes();
  const Checkpoint checkpoint = replica.checkpoint();
  EXPECT_EQ(hashes.total, sim.state_hash());
  sim.step(5);
  EXPECT_EQ(differing_hashes(hashes.parts, replica.hashes().parts), "time, tw::Position");

  std::vector<std::byte> save = checkpoint.pack().get();
  EXPECT_THAT([&] { replica.load("it", save, 10'000); }, fails_with("'it' claims more than the limit"));
  replica.load("it", save, 1 << 20);
  EXPECT_EQ(sim.state_hash(), hashes.total);
  save[save.size() / 2] ^= std::byte{1};
  EXPECT_THAT([&] { replica.load("it", save, 1 << 20); }, fails_with("'it' is damaged"));
}

TEST(ValuesAsBytes, HaveNoPaddingAndAreCheckedWhenRead) {
  std::vector<std::byte> bytes = to_bytes(Shove{{1, 2}, 3, true});
  ASSERT_EQ(bytes.size(), 13);
  EXPECT_THAT(from_bytes<Shove>(bytes), testing::FieldsAre(Entity{1, 2}, 3, true));
  EXPECT_THAT([&] { from_bytes<Shove>(std::span(bytes).first(12)); }, fails_with("part of a value"));
  EXPECT_THAT([&] { from_bytes<Crate>(bytes); }, fails_with("more bytes"));
  bytes.back() = std::byte{2};
  EXPECT_THAT([&] { from_bytes<Shove>(bytes); }, fails_with("neither true nor false"));
  EXPECT_NO_THROW(from_bytes<Crate>(to_bytes(Crate{})));
}

}  // namespace
}  // namespace tw::test
