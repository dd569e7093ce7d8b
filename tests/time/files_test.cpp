

#include "files/file_header.hpp"
#include "files/recording_entry.hpp"
#include "files/simulation_files.hpp"
#include "sim/fixtures.hpp"
#include "support/scratch_folder.hpp"
#include "time/sample_game.hpp"

namespace tw::test {
namespace {

using sample::make_game;
using sample::play;

class Files : public testing::Test {
 protected:
  Files() { play(*sim, 30); }

  /// Loading `contents` must fail with the file's name and `cause`, and change nothing.
  void expect_refusal(const std::string& contents, const std::string& cause) const {
    const std::uint64_t before = sim->state_hash();
    EXPECT_THAT([&] { sim->load(folder.write("bad.tw", contents)); }, fails_with("bad.tw", cause));
    EXPECT_EQ(sim->state_hash(), before);
  }

  /// A stream of this format, in which `write_entities` writes what follows the types. Its type table is empty.
  static detail::FrameReader forged(std::uint32_t format, bool is_recording,
                                    const std::function<void(detail::ByteSink&)>& write_entities) {
    detail::MemorySink out;
    write_header(out, {.is_recording = is_recording, .app = "sample"});
    for (int i = 0; i < 2; ++i) out.put(std::int64_t{0});
    out.put(60.0);
    out.put(std::uint64_t{1});
    if (format > 1) out.put_count(0), out.put(false);
    write_entities(out);
    return {"forged", format, out.bytes};
  }

  auto loading(std::uint32_t format, const std::function<void(detail::ByteSink&)>& write_entities) const {
    return [=, this] { detail::files_of(*sim).load(forged(format, false, write_entities), {}); };
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "game.tw";
  std::unique_ptr<Simulation> sim = make_game({.history = true});
};

TEST_F(Files, ASaveGoesOnAsTheGameWouldHave) {
  sim->set_tick_rate(77);
  sim->save(file, "level 3");
  EXPECT_EQ(inspect_file(file).note, "level 3");

  const auto other = make_game({.tick_rate = 5, .seed = 99});
  other->step(3);
  other->load(file);
  EXPECT_EQ(other->state_hash(), sim->state_hash());
  play(*sim, 50, 2);
  play(*other, 50, 2);
  EXPECT_EQ(other->state_hash(), sim->state_hash());
}

TEST_F(Files, AReplayIsTheSameWhateverTheMouseDoesMeanwhile) {
  sim->record(file);
  play(*sim, 100, 2);
  sim->stop_recording();

  const auto other = make_game({.threads = 3, .simd = Simd::baseline, .inline_below = {}});
  for (other->replay(file); other->replaying(); other->step()) other->post(MouseEvent{{5, 5}, {9, 9}});
  EXPECT_EQ(other->moment(), sim->moment());
  EXPECT_EQ(other->state_hash(), sim->state_hash());
}

TEST_F(Files, AReplayFollowsRewindsAndDirectEdits) {
  sim->record(file);
  play(*sim, 40, 2);
  sim->seek(45);
  sim->post(sample::Boost{});
  play(*sim, 10, 3);
  sim->resource<sample::Score>().points = 1234;
  play(*sim, 10, 4);
  sim->stop_recording();

  const auto other = make_game();
  other->replay(file);
  other->step(1000);
  EXPECT_EQ(other->moment().tick, 65);
  EXPECT_EQ(other->state_hash(), sim->state_hash());
}

TEST_F(Files, ADesyncNamesTheTickAndTheComponent) {
  sim->record(file);
  sim->step(40);
  sim->stop_recording();

  const auto changed = make_game();
  changed->replay(file);
  changed->add_system("nudge", [](const Tick& tick, Position& position) { position.y += tick.number == 52 ? 1 : 0; });
  EXPECT_THAT([&] { changed->step(40); }, fails_with("desync", "tick 52 differs in 'tw::Position'"));
}

TEST_F(Files, ARecordingThatIsCutShortPlaysItsWholePart) {
  sim->record(file);
  sim->step(20);
  sim->stop_recording();
  const std::string whole = folder.read("game.tw");
  EXPECT_FALSE(inspect_file(file).cut_short);

  folder.write("game.tw", whole.substr(0, whole.size() - 5));
  EXPECT_TRUE(inspect_file(file).cut_short);
  const auto other = make_game();
  other->replay(file);
  other->step(100);
  EXPECT_EQ(other->state_hash(), sim->state_hash());
}

TEST_F(Files, EveryCutAndEveryChangedByteOfASaveIsRefused) {
  sim->save(file);
  const std::string whole = folder.read("game.tw");
  for (std::size_t at = 1; at < whole.size(); at += at < 50 || at + 50 > whole.size() ? 1 : 17) {
    expect_refusal(whole.substr(0, at), "truncated");
    std::string changed = whole;
    changed[at] ^= 0x10;
    expect_refusal(changed, at < 12 ? "" : "damaged");
  }
  expect_refusal(whole + "x", "past its end");
}

TEST_F(Files, OtherFilesAreRefusedWithTheCause) {
  expect_refusal("", "is empty");
  expect_refusal("Dear diary, today", "not a Tickwork save");
  expect_refusal(std::string("TICKWORK\3\0\0\0", 12), "format 3");
  EXPECT_THAT([&] { sim->load(folder / "lost"); }, fails_with("lost", "No such file"));

  make_game({.app = "chess"})->save(file);
  expect_refusal(folder.read("game.tw"), "another app: 'chess'");
  make_game()->record(file);
  expect_refusal(folder.read("game.tw"), "is a recording");
}

TEST_F(Files, AbsurdClaimsAreRefused) {
  for (const std::uint32_t format : {1, 2}) {
    const auto counts = [&](const std::vector<std::size_t>& numbers) {
      return loading(format, [numbers](detail::ByteSink& out) {
        for (const std::size_t number : numbers) out.put_count(number);
      });
    };
    EXPECT_THAT(counts({std::size_t{1} << 60}), fails_with("claims 1152921504606846976 entities"));
    EXPECT_THAT(counts({900'000'000, 0, 0}), fails_with("claims 900000000 entities"));
    EXPECT_THAT(counts({1, std::size_t{1} << 40}), fails_with("claims 1099511627776 items"));
    EXPECT_THAT(counts({1, 0, 1, 0, std::size_t{1} << 50}), fails_with("claims 1125899906842624 items"));
  }
}

TEST_F(Files, ComponentsOfFormat1AreKnownByNameAndSize) {
  const auto with_component = [&](std::string_view name, std::size_t size) {
    return loading(1, [=](detail::ByteSink& out) {
      for (const std::size_t number : {1, 0, 1, 1}) out.put_count(number);
      out.put_text(name);
      out.put_count(size);
      for (const std::size_t rows_and_id : {1, 1}) out.put_count(rows_and_id);
    });
  };
  EXPECT_THAT(with_component("Unicorn", 4), fails_with("'Unicorn' that this program lacks"));
  EXPECT_THAT(with_component("tw::Position", 24),
              fails_with("24 bytes for each tw::Position, and this program has 12"));
}

TEST_F(Files, MayHaveAnyNameInUnicode) {
  const std::filesystem::path place = folder.path() / u8"größe 日本語" / u8"сохранение 🎲.tw";
  EXPECT_THAT([&] { sim->save(place); }, fails_with("größe 日本語", "сохранение 🎲.tw", "No such file"));
  std::filesystem::create_directory(place.parent_path());
  EXPECT_THAT([&] { sim->load(place); }, fails_with("сохранение 🎲.tw"));
  const std::uint64_t saved = sim->state_hash();
  sim->save(place);
  sim->record(place);
  sim->step(5);
  sim->stop_recording();
  sim->replay(place);
  EXPECT_EQ(sim->state_hash(), saved);
  EXPECT_EQ(std::filesystem::directory_iterator(place.parent_path())->path(), place);
}

TEST_F(Files, ASaveOverTheRecordingThatIsPlayingLosesNothing) {
  sim->record(file);
  sim->step(5);
  sim->stop_recording();
  const std::uint64_t ended = sim->state_hash();
  sim->replay(file);
  sim->step(2);
#ifdef _WIN32
  EXPECT_THAT([&] { sim->save(file, "a save"); }, fails_with("game.tw", "open in a replay"));
#else
  sim->save(file, "a save");
#endif
  sim->step(3);
  EXPECT_EQ(sim->state_hash(), ended);
  sim->save(file, "a save");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  EXPECT_EQ(inspect_file(file).note, "a save");
}

TEST_F(Files, ACorrectionOfATickThatARecordingLacksIsRefused) {
  const auto write = [](detail::ByteSink& out) {
    for (int i = 0; i < 6; ++i) out.put_count(0);
    out.put(detail::Entry::correction);
    out.put(std::uint16_t{0});
  };
  EXPECT_THAT([&] { detail::files_of(*sim).replay(forged(2, true, write)); }, fails_with("out of place"));
}

}  // namespace
}  // namespace tw::test
