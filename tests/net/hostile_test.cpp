#include <gmock/gmock.h>

#include "net/arena.hpp"
#include "net/impostor.hpp"
#include "net/packet_script.hpp"

namespace arena {
namespace {

using wire::concat;
using wire::Kind;

constexpr Kind steer_kind = wire::kind_of_channel(0);
constexpr Kind order_kind = wire::kind_of_channel(1);

/// A host, an honest guest, and an admitted player that sends hand-made records.
class HostileGuest : public testing::Test {
 protected:
  HostileGuest() {
    room.run_for(100ms);
    cheat.send_record(real_hello());
    cheat.run_for(room, 400ms);
    cheat.send_record(concat(Kind::ready));
    cheat.run_for(room, 100ms);
  }

  wire::Bytes input(Kind kind, const auto& value, std::int64_t ahead = 1) {
    return concat(kind, static_cast<std::uint16_t>(host.tick() + ahead), tw::to_bytes(value));
  }

  void expect_dropped(const std::string& why, tw::Duration within = 200ms) {
    cheat.run_for(room, within);
    EXPECT_TRUE(cheat.is_closed);
    EXPECT_THAT(room.log, testing::ContainsRegex("player 2 was dropped: .*" + why));
    room.run_for(500ms);
    EXPECT_EQ(honest.message(), "");
    EXPECT_GT(honest.status().checked_tick, host.tick() - 5);
    EXPECT_EQ(honest.status().players, 2);
  }

  Room room;
  Machine& host = room.host(room.add({.timeout = 1s}));
  Machine& honest = room.join();
  Impostor cheat{room.network.connect()};
};

TEST_F(HostileGuest, CannotRewriteAConfirmedTick) {
  const std::int64_t before = host.tick();
  cheat.send_record(input(steer_kind, Steer{1}, -20));
  cheat.run_for(room, 200ms);
  EXPECT_NEAR(host.place_of(2), static_cast<double>(host.tick() - before), 1);
  EXPECT_EQ(host.place_of(0) + host.place_of(1), 0);
  EXPECT_FALSE(cheat.is_closed);
}

TEST_F(HostileGuest, CannotSpeakForAnotherPlayer) {
  cheat.send_record(concat(Kind::left, std::uint8_t{1}));
  expect_dropped("out of place");
}

TEST_F(HostileGuest, CannotConfirmATick) {
  cheat.send_record(concat(Kind::tick));
  expect_dropped("out of place");
}

TEST_F(HostileGuest, CannotSendNaN) {
  cheat.send_record(input(steer_kind, Steer{NAN}));
  expect_dropped("it holds nan");
}

TEST_F(HostileGuest, CannotSendAValueOutsideItsRange) {
  cheat.send_record(input(order_kind, Order{-5}));
  expect_dropped("Order.serial is -5");
}

TEST_F(HostileGuest, CannotClaimAHugeList) {
  cheat.send_record(concat(order_kind, std::uint16_t{}, 1, std::uint32_t{4'000'000'000}));
  expect_dropped("claims 4000000000 elements");
}

TEST_F(HostileGuest, CannotSendALargeValue) {
  Order order;
  order.targets.resize(9000);
  cheat.send_record(input(order_kind, order));
  expect_dropped("at most 16384");
}

TEST_F(HostileGuest, CannotFloodWithInput) {
  Order order;
  order.targets.resize(8000);
  for (int i = 0; i < 40; ++i) cheat.send_record(input(order_kind, order));
  expect_dropped("waits for a tick");
  EXPECT_LE(host.tally().orders, 4);
}

TEST_F(HostileGuest, CannotSendMoreByComingBack) {
  const wire::Bytes hello = real_hello();
  Order order;
  order.targets.resize(8000);
  for (int visit = 0; visit < 8; ++visit) {
    Impostor again(room.network.connect());
    again.send_record(hello);
    again.run_for(room, 300ms);
    again.send_record(concat(Kind::ready));
    again.run_for(room, 100ms);
    for (int i = 0; i < 3; ++i) again.send_record(input(order_kind, order));
    again.run_for(room, 50ms);
  }
  EXPECT_THAT(host.tally().orders, testing::AllOf(testing::Ge(6), testing::Le(12)));
}

TEST_F(HostileGuest, CannotPileInputUpForALaterTick) {
  Order order;
  order.targets.resize(8000);
  for (int i = 0; i < 40; ++i, cheat.run_for(room, 100ms)) cheat.send_record(input(order_kind, order, 30'000));
  expect_dropped("waits for a tick");
}

TEST_F(HostileGuest, CannotFloodWithPackets) {
  const wire::Bytes repeat = concat(std::uint8_t{255}, 0, wire::Bytes(60'000));
  for (int i = 0; i < 150; ++i) cheat.send_packet(repeat);
  expect_dropped("of packets a second");
}

TEST_F(HostileGuest, CannotHaveRecordsKeptOutOfOrder) {
  for (int number = 100; number < 112; ++number)
    cheat.send_packet(concat(std::uint8_t{255}, number, wire::Bytes(60'000)));
  expect_dropped("out of order");
}

TEST_F(HostileGuest, CannotHaveTicksKeptByNeverAcknowledgingThem) {
  cheat.receives = false;
  expect_dropped("too far behind", 5s);
}

TEST_F(HostileGuest, CannotAskForStateAfterState) {
  for (int i = 0; i < 2; ++i)
    cheat.send_record(wire::record_of(Kind::desync, wire::Desync{host.tick(), {{"\x1b[2J", 1}}}));
  expect_dropped("out of place");
  EXPECT_THAT(room.log, testing::HasSubstr("?[2J"));
}

TEST(HostileStranger, IsDroppedForInputWithNoPlayerSlot) {
  for (const bool sends_hello : {false, true}) {
    Room room;
    Machine& host = room.host();
    Impostor stranger(room.network.connect());
    if (sends_hello) stranger.send_record(real_hello(true));
    stranger.run_for(room, 100ms);
    stranger.send_record(concat(steer_kind, std::uint16_t{}, tw::to_bytes(Steer{1})));
    stranger.run_for(room, 100ms);
    EXPECT_TRUE(stranger.is_closed);
    EXPECT_EQ(host.place_of(0), 0);
  }
}

TEST(HostileStranger, IsToldOfAnotherVersion) {
  Room room;
  room.host();
  Impostor stranger(room.network.connect());
  stranger.send_record(concat(Kind::hello, wire::protocol_version + 1, 12345));
  stranger.run_for(room, 100ms);
  ASSERT_EQ(stranger.received.size(), 1);
  wire::ByteReader in(stranger.received[0]);
  ASSERT_EQ(in.take<Kind>(), Kind::refusal);
  EXPECT_THAT(wire::take_refusal(in).what(), testing::HasSubstr("speaks protocol 1, and not 2"));
}

TEST(HostileStranger, CannotOpenConnectionsWithoutBoundOrKeepThemIdle) {
  Room room;
  room.host(room.add({.timeout = 200ms}));
  std::list<Impostor> strangers;
  for (int i = 0; i < 130; ++i) strangers.emplace_back(room.network.connect());
  for (const auto& [turns, closed] : {std::pair(3, 30), std::pair(110, 130)}) {
    for (int turn = 0; turn < turns; ++turn, room.turn()) {
      for (Impostor& stranger : strangers) stranger.update(room.now);
    }
    EXPECT_EQ(std::ranges::count(strangers, true, &Impostor::is_closed), closed);
  }
}

/// The error message of a guest whose host sends it `records`.
std::string guest_error(const std::vector<wire::Bytes>& records, const tw::net::MatchOptions& options = {}) {
  Room room;
  Impostor host(room.network.listen());
  Machine& guest = room.join(room.add(options));
  for (const wire::Bytes& record : records) host.send_record(record);
  host.run_for(room, 200ms);
  EXPECT_TRUE(!guest.error || guest.failed_as(Cause::bad_data));
  return guest.message();
}

TEST(HostileHost, IsLeftWithTheCause) {
  const std::vector<wire::Bytes> real = real_welcome();
  const auto after = [&real](std::ptrdiff_t count, wire::Bytes record) {
    std::vector records(real.begin(), real.begin() + count);
    records.push_back(std::move(record));
    return guest_error(records);
  };
  using testing::HasSubstr;
  EXPECT_EQ(guest_error(real), "");
  EXPECT_THAT(after(0, concat(Kind::tick)), HasSubstr("out of place"));
  EXPECT_THAT(after(0, wire::record_of(Kind::welcome, wire::Welcome{0, 16})), HasSubstr("player is 16"));
  EXPECT_THAT(after(1, concat(Kind::chunk, UINT64_MAX, 0)), HasSubstr("max_state_bytes"));
  EXPECT_THAT(after(1, concat(Kind::chunk, std::uint64_t{4}, 0)), HasSubstr("not a Tickwork save"));
  EXPECT_THAT(after(std::ssize(real), real[1]), HasSubstr("out of place"));  // Another state.
  EXPECT_THAT(after(std::ssize(real), concat(Kind::joined, std::uint8_t{16})), HasSubstr("no player 16"));
  EXPECT_THAT(after(std::ssize(real), concat(steer_kind, std::uint8_t{}, tw::to_bytes(Steer{INFINITY}))),
              HasSubstr("inf"));
  EXPECT_THAT(guest_error(real, {.max_state_bytes = real[1].size()}), HasSubstr("claims more than the limit"));
}

TEST(HostileHost, CannotHaveInputKeptWithoutBound) {
  Room room;
  Impostor host(room.network.listen());
  Machine& guest = room.join();
  host.send_record(real_welcome().at(0));
  const wire::Bytes filler = concat(Kind::joined, std::uint8_t{}, wire::Bytes(60'000));
  for (int i = 0; i < 2000 && !guest.over; ++i, host.run_for(room, 4ms)) host.send_record(filler);
  EXPECT_THAT(guest.message(), testing::HasSubstr("64 MiB"));
}

TEST(HostileHost, CannotHaveAPlayersOwnInputKeptWithoutBound) {
  Room room;
  room.period = 100ms;
  Impostor host(room.network.listen());
  Machine& guest = room.join(room.add({.prediction = 0}));
  for (const wire::Bytes& record : real_welcome()) host.send_record(record);
  for (int i = 0; i < 1000 && !guest.over; ++i, host.run_for(room, room.period)) {
    if (i % 5 == 0) guest.order(8000);
    if (i % 2 == 0) host.send_record(concat(Kind::tick));
  }
  EXPECT_THAT(guest.message(), testing::HasSubstr("leaves this player's input out"));
}

TEST(Noise, CrashesNeitherEnd) {
  tw::Random random;
  int survived = 0;
  for (int round = 0; round < 300; ++round) {
    std::vector<std::uint8_t> script = seed_scripts().at(round % seed_scripts().size());
    for (std::uint32_t left = random.below(4); left > 0; --left)
      script[random.below(static_cast<std::uint32_t>(script.size()))] = static_cast<std::uint8_t>(random.bits());
    survived += play_script(script) ? 1 : 0;
  }
  EXPECT_THAT(survived, testing::AllOf(testing::Gt(50), testing::Lt(290)));
}

}  // namespace
}  // namespace arena
