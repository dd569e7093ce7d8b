#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <set>

#include <tickwork/runtime.hpp>

#include "support/errors.hpp"

namespace tw::test {
namespace {

Moment at_tick(std::int64_t tick) { return {tick, tick * tick_length(60)}; }

RC_GTEST_PROP(SnapshotBuilder, MatchesObjectsByIdentity, (const std::vector<std::set<std::uint8_t>>& ticks)) {
  SnapshotBuilder builder;
  Locator locator;
  std::set<std::uint8_t> before;
  float tick = 0;
  for (const std::set<std::uint8_t>& alive : ticks) {
    ++tick;
    std::vector<Entity> ids;
    std::vector<Position> positions;
    for (const std::uint8_t index : alive) {
      ids.push_back({index, 1});
      positions.emplace_back(index, tick, 0);
    }
    builder.add(ids, positions);
    const SnapshotRef snapshot = builder.finish(at_tick(static_cast<int>(tick)));
    for (std::uint32_t index = 0; index < 256; ++index) {
      const auto key = static_cast<std::uint8_t>(index);
      const std::optional<Pose> pose = locator.pose(*snapshot, Entity{index, 1}, 0.5F);
      const glm::vec3 expected(index, before.contains(key) ? tick - 0.5F : tick, 0);
      RC_ASSERT(pose.has_value() == alive.contains(key));
      RC_ASSERT((!pose || pose->position == expected));
      RC_ASSERT(!locator.find(*snapshot, Entity{index, 2}).has_value());
    }
    before = alive;
  }
}

TEST(SnapshotBuilder, SharesUnchangedChunksAndNeverChangesAHeldSnapshot) {
  std::vector<Entity> ids(3000);
  for (std::uint32_t i = 0; i < ids.size(); ++i) ids[i] = {i, 1};
  std::vector<Position> positions(ids.size());
  SnapshotRef first;
  SnapshotRef last;
  {
    SnapshotBuilder builder;
    for (int tick = 0; tick < 10; ++tick) {
      positions[1500].x = static_cast<float>(tick);
      builder.add(ids, positions);
      builder.add_resource(tick);
      (tick == 0 ? first : last) = builder.finish(at_tick(tick));
    }
  }
  const auto column = [](const SnapshotRef& snapshot, std::size_t chunk) {
    return snapshot->batches()[0].column<Position>(chunk);
  };
  EXPECT_EQ(column(last, 0).to_version, column(first, 0).to_version);
  EXPECT_EQ(column(last, 2).from_version, column(first, 2).to_version);
  EXPECT_NE(column(last, 1).to_version, column(first, 1).to_version);
  EXPECT_EQ(column(first, 1).to[1500 - 1024].x, 0);
  EXPECT_EQ(column(last, 1).from[1500 - 1024].x, 8);
  EXPECT_EQ(*first->resource<int>(), 0);
  EXPECT_EQ(last->resource<float>(), nullptr);
}

TEST(SnapshotBuilder, RefusesColumnsOfDifferentLengths) {
  EXPECT_THAT([] { SnapshotBuilder().add(std::vector<Entity>(2), std::vector<Sphere>(3)); },
              fails_with("2 entities", "3 values of tw::Sphere"));
}

}  // namespace
}  // namespace tw::test
