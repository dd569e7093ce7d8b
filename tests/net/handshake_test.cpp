#include <gmock/gmock.h>

#include "net/arena.hpp"
#include "net/wiretap.hpp"

namespace arena {
namespace {

using testing::HasSubstr;

/// Has a machine try to join a host, and returns the refusal. The match must go on without it.
std::string refusal(Machine& (*make)(Room&), Cause cause, const tw::net::HostOptions& hosting = {},
                    const tw::net::JoinOptions& joining = {}) {
  Room room;
  Machine& host = room.host(hosting);
  Machine& guest = make(room);
  const std::uint64_t before = guest.sim.state_hash();
  room.join(guest, {.delay = 30ms, .loss = 0.2}, joining);
  room.run_for(3s);
  EXPECT_TRUE(guest.failed_as(cause)) << guest.message();
  EXPECT_EQ(guest.sim.state_hash(), before);
  EXPECT_EQ(host.tally().joins, 1);
  EXPECT_GT(host.tick(), 170);
  return guest.message();
}

Machine& ordinary(Room& room) { return room.add(); }

TEST(Handshake, RefusesAnotherApp) {
  const auto make = [](Room& room) -> Machine& { return room.add({}, {.threads = 1, .app = "arena\n2"}); };
  EXPECT_EQ(refusal(make, Cause::other_program), "cannot join: the host's app is 'arena', and not 'arena?2'");
}

TEST(Handshake, RefusesOtherSystemsOrCommands) {
  const auto with_system = [](Room& room) -> Machine& {
    room.add().sim.add_system("cheat", [](Ship& ship) { ++ship.orders; });
    return room.machines.back();
  };
  EXPECT_THAT(refusal(with_system, Cause::other_program), HasSubstr("system 'cheat' is new here"));

  const auto with_command = [](Room& room) -> Machine& {
    room.add().match.add_command<Bonus>();
    return room.machines.back();
  };
  EXPECT_THAT(refusal(with_command, Cause::other_program), HasSubstr("command arena::Bonus is new here"));
}

struct OldHull {
  static constexpr std::string_view stable_name = "Hull";
  float strength;
};
struct NewHull {
  static constexpr std::string_view stable_name = "Hull";
  int strength;
};

TEST(Handshake, RefusesAnotherTypeOfTheSameNameAndSize) {
  Room room;
  room.add().sim.add_system("rust", [](OldHull& hull) { --hull.strength; });
  room.host(room.machines.back());
  Machine& guest = room.add();
  guest.sim.add_system("rust", [](NewHull& hull) { --hull.strength; });
  room.join(guest);
  room.run_for(1s);
  EXPECT_TRUE(guest.failed_as(Cause::other_program));
  EXPECT_THAT(guest.message(), testing::ContainsRegex("there type Hull is .float strength., and here it is .int"));
  EXPECT_THAT(room.log, HasSubstr("a connection was refused"));
}

TEST(Handshake, RefusesAPeerWhenTheMatchIsFull) {
  EXPECT_EQ(refusal(ordinary, Cause::full, {.max_players = 1}),
            "cannot join: the match is full, with room for 1 player");
  EXPECT_EQ(refusal(ordinary, Cause::full, {.max_spectators = 0}, {.spectate = true}),
            "cannot join: the match is full, with room for 0 spectators");
}

TEST(Handshake, HasRoomForSixteenPlayers) {
  Room room;
  Machine& server = room.host({.players = 16, .plays = false});
  for (int i = 0; i < 17; ++i) room.join();
  room.run_for(200ms);
  EXPECT_EQ(server.status().players, 16);
  EXPECT_EQ(server.status().player, std::nullopt);
  EXPECT_TRUE(room.machines.back().failed_as(Cause::full));
}

TEST(Handshake, RefusesAWrongOrMissingPassword) {
  EXPECT_THAT(refusal(ordinary, Cause::wrong_password, {.password = "sesame"}, {.password = "Sesame"}),
              HasSubstr("is wrong"));
  EXPECT_THAT(refusal(ordinary, Cause::wrong_password, {.password = "sesame"}), HasSubstr("needs a password"));
}

TEST(Handshake, AcceptsAPasswordThatIsNeverSentAndCannotBeReplayed) {
  std::vector<std::string> sent;
  Room room;
  Machine& host = room.host({.password = "open sesame"});
  room.add().match.join({.password = "open sesame", .identity = "my secret"},
                        std::make_unique<Wiretap>(room.network.connect(), sent));
  room.run_for(200ms);
  EXPECT_EQ(host.status().players, 2);
  EXPECT_THAT(sent, testing::Contains(HasSubstr("arena")));
  EXPECT_THAT(sent, testing::Not(testing::Contains(testing::AnyOf(HasSubstr("sesame"), HasSubstr("secret")))));

  const std::unique_ptr<tw::net::Transport> copycat = room.network.connect();
  const tw::net::Connection connection = copycat->receive({}).value_or(tw::net::TransportEvent{}).connection;
  for (const std::string& packet : std::vector(sent)) {
    copycat->send(connection, std::as_bytes(std::span(packet)), tw::net::Delivery::unreliable);
    room.turn();
  }
  EXPECT_THAT(room.log, HasSubstr("refused: the password is wrong"));
  EXPECT_EQ(host.tally().joins + host.tally().returns, 2);
}

TEST(Handshake, TimesOutWithNoHost) {
  Room room;
  Machine& guest = room.join();
  room.run_for(4900ms);
  EXPECT_FALSE(guest.over);
  room.run_for(200ms);
  EXPECT_TRUE(guest.failed_as(Cause::no_answer));
  EXPECT_THAT(guest.message(), HasSubstr("no answer from the fake network in 5 s"));
}

}  // namespace
}  // namespace arena
