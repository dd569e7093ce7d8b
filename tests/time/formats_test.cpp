// The bytes of files and hashes. Users hold files like the fixtures, so neither they nor these numbers may ever change.
#include "consumer/zoo.hpp"
#include "files/simulation_files.hpp"
#include "sim/fixtures.hpp"
#include "support/scratch_folder.hpp"
#include "time/old_game.hpp"
#include "time/sample_game.hpp"
#include "time/stream.hpp"

namespace tw::test {
namespace {

const std::filesystem::path fixtures = TICKWORK_FIXTURES;

TEST(Format1, OpensAndReplays) {
  const auto sim = sample::make_game({.history = true});
  EXPECT_EQ(inspect_file(fixtures / "format-1.save").note, "a note");
  sim->load(fixtures / "format-1.save");
  EXPECT_EQ(sim->moment().tick, 30);
  EXPECT_EQ(sim->state_hash(), 7946154006815620885U);

  sim->replay(fixtures / "format-1.recording");
  sim->step(1000);
  EXPECT_EQ(sim->moment().tick, 90);
  EXPECT_EQ(sim->state_hash(), 3755264832264847626U);
}

TEST(Format1, KeepsItsOwnNamesHashesAndOrderOfTables) {
#ifdef __clang__
  GTEST_SKIP() << "these files have GCC's names";
#endif
  const ScratchFolder folder;
  Simulation sim({.history = true, .app = "old"});
  old_game::set_up(sim);
  sim.load(fixtures / "format-1-names.save");
  EXPECT_EQ(sim.resource<old_game::Till>().sum, 3970686446794195423U);

  sim.replay(fixtures / "format-1-names.recording");
  sim.step(4);
  sim.save(folder / "half way");
  sim.step(100);
  EXPECT_EQ(sim.resource<old_game::Till>().sum, 7404837860014038911U);

  for (const auto& [file, same_order] :
       {std::pair(folder / "half way", true), {fixtures / "format-1-names.save", false}}) {
    sim.load(file);
    sim.step(15 - sim.moment().tick);
    EXPECT_EQ(sim.resource<old_game::Till>().sum == 7404837860014038911U, same_order);
  }
}

TEST(Format2, OpensAndReplays) {
  Simulation sim({.app = "zoo"});
  zoo::set_up(sim);
  sim.load(fixtures / "format-2.save");
  EXPECT_EQ(sim.state_hash(), 14828123917656473563U);
  sim.replay(fixtures / "format-2.recording");
  sim.step(1000);
  EXPECT_EQ(sim.state_hash(), 14141257478687530181U);
}

TEST(Format2, HoldsAndHashesOnlyLiveBytes) {
  const ScratchFolder folder;
  for (const int junk : {0, 0xFF}) {
    Simulation sim({.threads = 1 + junk % 2, .inline_below = {}, .check_repeatability = true, .app = "zoo"});
    zoo::set_up(sim, junk);
    zoo::play(sim, 10);
    EXPECT_EQ(sim.state_hash(), 14828123917656473563U);
    sim.save(folder / std::to_string(junk));
  }
  EXPECT_TRUE(folder.read("0") == folder.read("255"));
}

TEST(Format2, RefusesValuesThatTheirTypesCannotHave) {
  struct Guarded {
    std::array<char, 4> mark{'m', 'a', 'r', 'K'};
    bool flag = false;
    std::optional<char> optional;
    std::variant<char, bool> variant;
    List<char> list;
  };
  const ScratchFolder folder;
  Simulation sim;
  sim.add_resource(Guarded{});
  sim.save(folder / "save");
  const auto with_byte = [&](int offset, int value) {
    return [=, &sim, stream = stream_of(folder / "save")]() {
      detail::Bytes forged = stream;
      std::ranges::search(forged, std::as_bytes(std::span("marK", 4))).end()[offset] = static_cast<std::byte>(value);
      detail::files_of(sim).load({"forged", 2, forged}, {});
    };
  };
  EXPECT_THAT(with_byte(0, 2), fails_with("Guarded.flag is neither true nor false"));
  EXPECT_THAT(with_byte(1, 2), fails_with("Guarded.optional claims 2 elements"));
  EXPECT_THAT(with_byte(2, 2), fails_with("Guarded.variant has alternative 2 of 2"));
  EXPECT_THAT(with_byte(8, 0x7F), fails_with("Guarded.list claims 2130706432 elements"));
  with_byte(0, 1)();
  EXPECT_TRUE(sim.resource<Guarded>().flag);
}

TEST(Format2, HasALimitToDepth) {
  Simulation sim;
  zoo::Tree& tree = sim.add_resource(zoo::Tree{});
  for (int i = 0; i < 300; ++i) tree = {{tree}};
  EXPECT_THAT([&] { sim.state_hash(); }, fails_with("more than 512 deep"));
}

/// Most of its bytes are not set.
class Envelope {
 public:
  explicit Envelope(char letter) : letter_(letter) {}

 private:
  std::variant<char, std::array<char, 200>> letter_;
};

TEST(DeadBytes, ThatMatterAreNamedByTheCheckingMode) {
  Simulation sim({.check_repeatability = true});
  bool warm = false;
  // The envelope lies on the real stack, and below the addresses that a sanitizer's own calls leave there.
  sim.add_system("post", [&](Commands commands) __attribute__((no_sanitize("address"))) {
    std::array<std::byte, 4096> stack;
    if (!std::exchange(warm, true)) stack.fill(std::byte{0x55});  // What one-off work might leave.
    commands.spawn(*new (stack.data()) Envelope('a'));
  });
  EXPECT_THAT([&] { sim.step(); },
              fails_with("'post' depends on bytes that it never set", "Envelope", "describe_fields"));
}

TEST(DeadBytes, AreNotBlamedForWhatASystemDoesOnlyOnce) {
  Simulation sim({.check_repeatability = true});
  bool greeted = false;
  sim.add_system("greet", [&](Commands commands) {
    if (!std::exchange(greeted, true)) commands.spawn(Position{});
  });
  EXPECT_THAT([&] { sim.step(); }, fails_with("'greet' is not repeatable"));
}

}  // namespace
}  // namespace tw::test
