#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include <tickwork/runtime.hpp>

#include "support/errors.hpp"

namespace tw::test {
namespace {

Moment at_tick(std::int64_t tick) { return {tick, tick * tick_length(60)}; }

Rotation about_y(float degrees) { return glm::angleAxis(glm::radians(degrees), glm::vec3(0, 1, 0)); }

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

TEST(Pose, ATurnFrom179ToMinus179PassesThrough180) {
  const Pose middle = blend({.rotation = about_y(179)}, {.rotation = about_y(-179)}, 0.5F);
  EXPECT_NEAR((middle.rotation * glm::vec3(1, 0, 0)).x, -1, 1e-6);
}

TEST(Pose, AMirrorSnaps) {
  const Pose middle = blend({.scale = {1, 1, 1}}, {.scale = {-1, 3, 1}}, 0.5F);
  EXPECT_EQ(middle.scale, glm::vec3(-1, 2, 1));
}

TEST(Pose, RelativeToUndoesCompose) {
  const Pose parent{{1, 2, 3}, about_y(40), {2, 3, 4}};
  const Pose local{{5, 6, 7}, about_y(-75), {1, 2, 0.5F}};
  const Pose back = relative_to(parent, compose(parent, local));
  EXPECT_LT(glm::length(back.position - local.position), 1e-5);
  EXPECT_NEAR(glm::dot(glm::quat(back.rotation), glm::quat(local.rotation)), 1, 1e-6);
  EXPECT_EQ(back.scale, local.scale);
}

struct Padded {
  char letter;
  double number;
  std::array<ButtonEvent, 2> events;
};

TEST(TypeInfo, ClearsPaddingAndNothingElse) {
  alignas(Padded) std::array<std::byte, sizeof(Padded)> bytes{};
  bytes.fill(std::byte{0xFF});
  detail::type_id<Padded>->clear_padding(bytes.data());
  EXPECT_EQ(std::ranges::count(bytes, std::byte{0xFF}), 1 + 8 + 2 * 3);
  EXPECT_EQ(bytes[1], std::byte{0});
  EXPECT_EQ(bytes[19], std::byte{0});
}

struct Renamed {
  static constexpr std::string_view stable_name = "game.health";
};

TEST(TypeInfo, NamesDoNotDependOnTheCompiler) {
  struct Local {};
  EXPECT_EQ(detail::type_id<Padded>->name(), "tw::test::Padded");
  EXPECT_EQ(detail::type_id<Local>->name(), "Local");
  EXPECT_EQ(detail::type_id<Renamed>->name(), "game.health");
}

}  // namespace
}  // namespace tw::test
