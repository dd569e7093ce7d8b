#include <enet/enet.h>
#include <gmock/gmock.h>

#include "net/arena.hpp"
#include "support/errors.hpp"
#include "support/waiting.hpp"
#include "transport/enet_filter.hpp"

namespace arena {
namespace {

using tw::net::Delivery;
using tw::net::TransportEvent;

/// For each of 1,000 packets that were sent at once: when its copies arrived.
std::vector<std::vector<tw::Duration>> arrivals(tw::net::Conditions conditions, Delivery delivery) {
  tw::net::FakeNetwork network;
  const auto host = network.listen();
  const auto guest = tw::net::impair(network.connect(), [&](tw::Duration now) {
    conditions.partitioned = conditions.partitioned && now < 1s;
    return conditions;
  });
  guest->receive({});
  for (std::uint32_t i = 0; i < 1000; ++i) guest->send(1, std::as_bytes(std::span(&i, 1)), delivery);

  std::vector<std::vector<tw::Duration>> times(1000);
  for (tw::Duration now{}; now < 3s; now += 1ms) {
    guest->receive(now);
    guest->flush();
    while (const auto event = host->receive(now)) {
      if (event->kind == TransportEvent::Kind::packet)
        times.at(tw::from_bytes<std::uint32_t>(event->bytes)).push_back(now);
    }
  }
  return times;
}

TEST(FakeNetwork, DelaysLosesDoublesAndReorders) {
  using testing::Each;
  const auto times = arrivals({.delay = 50ms, .jitter = 20ms, .loss = 0.2, .duplication = 0.25}, Delivery::unreliable);
  const auto count_of = [&](std::size_t copies) {
    return std::ranges::count(times, copies, &std::vector<tw::Duration>::size);
  };
  EXPECT_NEAR(static_cast<double>(count_of(0)), 200, 40);
  EXPECT_NEAR(static_cast<double>(count_of(2)), 200, 40);
  EXPECT_THAT(times, Each(Each(testing::AllOf(testing::Ge(50ms), testing::Le(70ms)))));
  EXPECT_FALSE(std::ranges::is_sorted(arrivals({.jitter = 20ms}, Delivery::unreliable)));
  EXPECT_THAT(arrivals({.partitioned = true}, Delivery::unreliable), Each(testing::IsEmpty()));
}

TEST(FakeNetwork, KeepsReliablePacketsWholeAndInOrder) {
  const auto times = arrivals({.delay = 50ms, .jitter = 20ms, .loss = 0.2, .duplication = 0.25}, Delivery::reliable);
  EXPECT_THAT(times, testing::Each(testing::SizeIs(1)));
  EXPECT_TRUE(std::ranges::is_sorted(times));
  EXPECT_GT(times.back().at(0), 170ms);
  EXPECT_THAT(arrivals({.partitioned = true}, Delivery::reliable), testing::Each(testing::ElementsAre(1s)));
  EXPECT_THAT([] { arrivals({.loss = 5}, Delivery::reliable); }, tw::test::fails_with("from 0 to 1"));
}

TEST(Enet, ListensOnLoopbackAndCarriesAMatch) {
  Room room;
  Machine& host = room.add({.last_tick = 60, .timeout = 30s});
  tw::Random random;
  host.sim.spawn_many(20'000, [&](std::size_t) { return tw::Position(random.direction()); });
  host.match.host({.port = 0, .players = 2});
  ASSERT_THAT(host.status().address, testing::StartsWith("127.0.0.1:"));
  Machine& guest = room.add({.timeout = 30s});
  guest.match.join({.address = host.status().address});
  guest.order(3000);

  ASSERT_TRUE(tw::test::eventually([&] { return room.turn(), room.is_over(); }, 1ms));
  EXPECT_EQ(guest.message(), "");
  EXPECT_EQ(guest.tick(), 60);
  EXPECT_EQ(guest.tally().orders, 1);
  EXPECT_EQ(guest.sim.state_hash(), host.sim.state_hash());
}

TEST(Enet, NamesAPortInUseAndABadAddress) {
  using tw::test::fails_with;
  const auto first = tw::net::listen("127.0.0.1", 0);
  const auto port = static_cast<std::uint16_t>(std::stoi(first->address().substr(10)));
  Machine machine;
  EXPECT_THAT([&] { machine.match.host({.port = port}); },
              fails_with("cannot listen on " + first->address(), "in use"));
  for (const std::string address : {"127.0.0.1:", "127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1:80x", "::1"})
    EXPECT_THAT([&] { machine.match.join({.address = address}); }, fails_with("is not HOST:PORT"));
  EXPECT_EQ(machine.status().phase, tw::net::Phase::alone);
}

TEST(Enet, IsNotGivenAPacketThatClaimsTooManyFragments) {
  const auto datagram = [](std::uint32_t fragments) {
    using tw::net::detail::concat;
    ENetProtocolSendFragment fragment{{ENET_PROTOCOL_COMMAND_SEND_FRAGMENT}};
    fragment.dataLength = ENET_HOST_TO_NET_16(1);
    fragment.fragmentCount = ENET_HOST_TO_NET_32(fragments);
    const ENetProtocolPing ping{{ENET_PROTOCOL_COMMAND_PING}};
    return concat(std::uint16_t{}, std::as_bytes(std::span(&ping, 1)), std::as_bytes(std::span(&fragment, 1)),
                  std::byte{});
  };
  using tw::net::detail::is_safe_for_enet;
  const std::vector<std::byte> good = datagram(50);
  EXPECT_TRUE(is_safe_for_enet(good));
  EXPECT_FALSE(is_safe_for_enet(datagram(1 << 20)));
  for (std::size_t size = 7; size < good.size(); ++size) EXPECT_FALSE(is_safe_for_enet(std::span(good).first(size)));
}

TEST(Enet, IsNotGivenAKindOfPacketThatCanPileUp) {
  const auto host = tw::net::listen("127.0.0.1", 0);
  ENetAddress address{0, static_cast<std::uint16_t>(std::stoi(host->address().substr(10)))};
  enet_address_set_host_ip(&address, "127.0.0.1");
  const std::unique_ptr<ENetHost, void (*)(ENetHost*)> raw(enet_host_create(nullptr, 1, 1, 0, 0), enet_host_destroy);
  ENetPeer* const peer = enet_host_connect(raw.get(), &address, 1, 0);
  std::optional<TransportEvent> event;
  const auto next_event = [&] {
    ENetEvent ignored{};
    return enet_host_service(raw.get(), &ignored, 0), (event = host->receive({})).has_value();
  };
  ASSERT_TRUE(tw::test::eventually(next_event, 1ms));
  for (const enet_uint32 flags : {0, int{ENET_PACKET_FLAG_RELIABLE}}) {
    enet_peer_send(peer, 0, enet_packet_create("!", 1, flags));
    enet_host_flush(raw.get());
  }
  ASSERT_TRUE(tw::test::eventually(next_event, 1ms));
  EXPECT_EQ(event.value_or(TransportEvent{}).bytes.size(), 1);
  EXPECT_EQ(event.value_or(TransportEvent{}).delivery, Delivery::reliable);
}

TEST(Enet, ClosesAConnectionWhosePacketsPileUp) {
  const auto host = tw::net::listen("127.0.0.1", 0);
  const auto guest = tw::net::connect(host->address());
  std::optional<TransportEvent> event;
  ASSERT_TRUE(tw::test::eventually([&] { return guest->receive({}), (event = host->receive({})).has_value(); }, 1ms));
  const std::vector<std::byte> packet(tw::net::max_reliable_bytes);
  for (int i = 0; i < 70; ++i) host->send(event.value_or(TransportEvent{}).connection, packet, Delivery::reliable);
  EXPECT_EQ(host->receive({}).value_or(TransportEvent{}).kind, TransportEvent::Kind::closed);
}

}  // namespace
}  // namespace arena
