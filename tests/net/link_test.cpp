#include <gmock/gmock.h>

#include "net/arena.hpp"
#include "net/impostor.hpp"

namespace arena {
namespace {

/// Two links on a fake network.
struct LinkPair {
  explicit LinkPair(tw::net::Conditions conditions, std::uint64_t seed = 1)
      : ends{network.listen(), tw::net::impair(network.connect(), conditions, seed)} {}

  /// Returns the records that have arrived at each end.
  std::array<std::vector<wire::Bytes>, 2> turn() {
    now += 4ms;
    std::array<std::vector<wire::Bytes>, 2> arrived;
    for (const int side : {0, 1}) {
      while (const auto event = ends[side]->receive(now)) {
        if (event->kind != tw::net::TransportEvent::Kind::packet) continue;
        const bool is_reliable = event->delivery == tw::net::Delivery::reliable;
        EXPECT_LE(event->bytes.size(), is_reliable ? tw::net::max_reliable_bytes : tw::net::max_unreliable_bytes);
        links[side].receive(event->bytes, now);
        while (std::optional<wire::Bytes> record = links[side].pop()) arrived[side].push_back(std::move(*record));
      }
      links[side].flush(now);
      ends[side]->flush();
    }
    return arrived;
  }

  tw::net::FakeNetwork network;
  std::array<std::unique_ptr<tw::net::Transport>, 2> ends;
  tw::NetworkStatus traffic;
  tw::Duration now{};
  std::array<wire::Link, 2> links{wire::Link(*ends[0], 1, 3, traffic, now), wire::Link(*ends[1], 1, 3, traffic, now)};
};

wire::Bytes random_record(tw::Random& random) {
  constexpr std::array<std::size_t, 6> sizes{8, 8, 9, 255, 256, wire::Link::max_record_bytes};
  wire::Bytes record = wire::concat(random.bits());
  record.resize(sizes.at(random.below(random.chance(0.03F) ? 6 : 5)));
  return record;
}

TEST(Link, DeliversRecordsOfAnySizeOnceAndInOrder) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    tw::Random random(seed);
    LinkPair pair({1ms * random.below(200), 1ms * random.below(150), random.unit() / 2, random.unit() / 2}, seed);
    std::array<std::deque<wire::Bytes>, 2> expected;
    for (int turn = 0; turn < 100'000 && (turn < 500 || !expected[0].empty() || !expected[1].empty()); ++turn) {
      const std::uint32_t side = random.below(2);
      const std::uint32_t most = turn == 250 ? 9000 : 4;
      for (std::uint32_t left = turn < 500 ? random.below(most) : 0; left > 0; --left)
        pair.links[1 - side].push(expected[side].emplace_back(random_record(random)));
      const auto arrived = pair.turn();
      for (const int end : {0, 1}) {
        for (const wire::Bytes& record : arrived[end]) {
          ASSERT_TRUE(!expected[end].empty() && record == expected[end].front()) << seed;
          expected[end].pop_front();
        }
      }
    }
    EXPECT_EQ(expected[0].size() + expected[1].size(), 0) << seed;
  }
}

TEST(Link, RepairsALossWithoutARoundTrip) {
  LinkPair pair({.delay = 100ms, .loss = 0.05});
  std::vector<tw::Duration> delays;
  for (int turn = 0; turn < 4000; ++turn) {
    if (turn % 4 == 0) pair.links[0].push(wire::concat(pair.now.count()));
    const auto arrived = pair.turn();
    for (const wire::Bytes& record : arrived[1])
      delays.push_back(pair.now - tw::Duration(wire::ByteReader(record).take<std::int64_t>()));
  }
  ASSERT_GT(delays.size(), 980);
  EXPECT_GT(std::ranges::max(delays), 115ms);
  EXPECT_LT(std::ranges::max(delays), 140ms);
  EXPECT_NEAR(pair.links[0].meter().loss(), 0.05, 0.03);
  EXPECT_NEAR(tw::to_seconds(pair.links[0].meter().round_trip()), 0.204, 0.005);
}

TEST(Link, SendsItsClosingRecordPastAFullWindow) {
  LinkPair pair({});
  for (int i = 0; i < 5000; ++i) pair.links[0].push(wire::concat(i));
  pair.links[0].close(pair.now, wire::concat(-1));
  const auto arrived = pair.turn();
  ASSERT_EQ(arrived[1].size(), wire::Link::window_records + 1);
  EXPECT_EQ(arrived[1].back(), wire::concat(-1));
}

TEST(Link, SurvivesSequenceNumberWraparound) {
  LinkPair pair({.loss = 0.01});
  std::uint32_t next = 0;
  for (std::uint32_t turn = 0; turn < 70'000; ++turn) {
    pair.links[0].push(wire::concat(turn));
    const auto arrived = pair.turn();
    for (const wire::Bytes& record : arrived[1]) ASSERT_EQ(wire::ByteReader(record).take<std::uint32_t>(), next++);
  }
  EXPECT_GT(next, 69'990);
  EXPECT_LT(pair.links[0].backlog(), 2000);
}

}  // namespace
}  // namespace arena
