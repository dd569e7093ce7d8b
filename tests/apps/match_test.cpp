// Real processes that play `hunt` on loopback.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "apps/program.hpp"

namespace tw::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Hunt : public testing::Test {
 protected:
  /// Starts a host on a free port, and returns its address.
  std::string start_host(const std::string& flags) {
    host = std::make_unique<Process>(folder, run + "--host 0 --objects 40 " + flags);
    EXPECT_TRUE(in_time([&] { return host->output().find('\n') != std::string::npos; }));
    const std::string line = host->output().substr(0, host->output().find('\n'));
    EXPECT_THAT(line, testing::StartsWith("listening on 127.0.0.1:"));
    return line.substr(line.rfind(' ') + 1);
  }

  bool host_says(const std::string& log) {
    return in_time([&] { return host->output().find(log) != std::string::npos; });
  }

  /// Waits until a recording has grown twice, and so holds ticks.
  void wait_for_ticks_in(const std::string& file) {
    for (int write = 0; write < 3; ++write)
      ASSERT_TRUE(in_time([&, before = folder.read(file).size()] { return folder.read(file).size() > before; }));
  }

  json replay(const std::string& file) {
    const Outcome outcome = execute(folder, run + "--scene hunt --unpaced --report - --replay " + file);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json::parse(outcome.out);
  }

  const std::string run = "tickwork-stress --display none --threads 1 --bot ";
  ScratchFolder folder;
  std::unique_ptr<Process> host;
};

TEST_F(Hunt, EndsOnOneHashThoughAPlayerIsKilledAndASpectatorIsLate) {
  const std::string join =
      run + "--net-delay 20 --net-loss 5 --join " + start_host("--players 4 --ticks 420 --report host.json");
  Process rolling(folder, join + " --ticks 420 --report rolling.json --record rolling.tw");
  Process waiting(folder, join + " --prediction 0 --report waiting.json");
  Process killed(folder, join + " --record killed.tw");
  ASSERT_TRUE(host_says("player 3 was let in"));
  wait_for_ticks_in("killed.tw");
  killed.signal(SIGKILL);
  Process late(folder, join + " --spectate --report late.json");

  for (Process* process : {host.get(), &rolling, &waiting, &late}) {
    const Outcome outcome = process->wait();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }
  const auto report = [&](const std::string& name) { return json::parse(folder.read(name + ".json")); };
  for (const json& each : {report("rolling"), report("waiting"), report("late"), replay("rolling.tw")}) {
    EXPECT_EQ(each["tick"], 420);
    EXPECT_EQ(each["objects"], 40);
    EXPECT_EQ(each["state_hash"], report("host")["state_hash"]);
  }
  EXPECT_GT(report("rolling")["rollbacks"], 0);
  EXPECT_GT(report("rolling")["bytes_sent"], 0);
  EXPECT_EQ(report("waiting")["rollbacks"], 0);
  EXPECT_LT(report("late")["ticks"], 420);
  EXPECT_LT(replay("killed.tw")["tick"], 420);
}

TEST_F(Hunt, GivesOneLineForEachWayToFail) {
  const std::string address = start_host("--max-players 2 --password sesame");
  const std::string join = run + "--join " + address;
  expect_refusal(folder, run + "--host " + address.substr(address.find(':') + 1), 1, "in use");
  expect_refusal(folder, join, 1, "needs a password");

  Process guest(folder, join + " --password sesame --record guest.tw");
  ASSERT_TRUE(host_says("player 1 was let in"));
  expect_refusal(folder, join + " --password sesame", 1, "the match is full");
  wait_for_ticks_in("guest.tw");
  host->signal(SIGTERM);
  const Outcome hosts = host->wait();
  const Outcome guests = guest.wait();
  EXPECT_EQ(hosts.status, 0);
  EXPECT_EQ(guests.status, 1);

  const json replayed = replay("guest.tw");
  EXPECT_EQ(guests.err, "tickwork-stress: the host left the match after tick " + replayed["tick"].dump() + "\n");
  EXPECT_THAT(hosts.out, HasSubstr(replayed["state_hash"].get<std::string>()));
}

TEST_F(Hunt, AloneIsRepeatableAndFollowsItsSeed) {
  const auto summary = [&](const std::string& flags) {
    const Outcome outcome = execute(folder, run + "--scene hunt --objects 100 --unpaced --ticks 40 " + flags);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out.substr(outcome.out.find("state "));
  };
  const std::string plain = summary("");
  EXPECT_EQ(summary("--check --threads 3"), plain);
  EXPECT_NE(summary("--seed 2"), plain);
}

TEST_F(Hunt, RefusesFlagsThatDoNotGoTogether) {
  for (const auto& [flags, cause] : {std::pair("--host 0 --join 127.0.0.1", "use one"),
                                     {"--host 0 --scene flock", "use --scene hunt"},
                                     {"--host 65536", "0 to 65535"},
                                     {"--host 0 --players 17", "1 to 16"},
                                     {"--host 0 --players 3 --max-players 2", "more than --max-players"},
                                     {"--scene hunt --listen 127.0.0.1", "add --host"},
                                     {"--scene hunt --net-loss 5", "need a connection"},
                                     {"--join 127.0.0.1 --history 0", "prediction needs history"}})
    expect_refusal(folder, run + flags, 2, cause);
}

}  // namespace
}  // namespace tw::test
