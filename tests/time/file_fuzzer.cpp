// A libFuzzer target for the reader of saves and recordings, and for tickwork-inspect. scripts/fuzz runs it.
//
// An input is a whole file, or a byte for the format and then a bare stream. Nearly all are streams, which are read
// from memory by games that are made only once.

#include <cstdlib>

#include "consumer/zoo.hpp"
#include "files/simulation_files.hpp"
#include "inspect/commands.hpp"
#include "support/scratch_folder.hpp"
#include "time/old_game.hpp"
#include "time/sample_game.hpp"
#include "time/stream.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

using tw::detail::Bytes;
using tw::detail::FrameReader;

const tw::test::ScratchFolder folder;

/// A simulation, which is put back as it was after each input that it takes.
class Game {
 public:
  explicit Game(std::unique_ptr<tw::Simulation> sim) : sim_(std::move(sim)) {
    sim_->save(folder / "start");
    start_ = tw::test::stream_of(folder / "start");
  }

  void take(FrameReader in, bool is_recording) {
    struct OldCensus {
      std::uint32_t births;
    };
    static const tw::LoadOptions options{
        .conversions = {[](const OldCensus& old, zoo::Census& census) { census.deaths = old.births; },
                        tw::Conversion::from_bytes(
                            [](const std::uint16_t& old, zoo::Bits& bits) { bits.team = old & 7; })},
        .drop = {"zoo::Taf", "zoo::Tref", "sample::Markee"}};
    tw::detail::SimulationFiles& files = tw::detail::files_of(*sim_);
    bool taken = false;
    try {
      is_recording ? files.replay(in) : void(files.load(std::move(in), options));
      taken = true;
      sim_->step(is_recording ? 4 : 1);
      sim_->publish();
      sim_->state_hash();
    } catch (const tw::Error&) {
      if (!taken && sim_->state_hash() != hash_) std::abort();
    }
    if (taken) files.load({"start", tw::detail::format_version, start_}, {});
  }

 private:
  std::unique_ptr<tw::Simulation> sim_;
  std::uint64_t hash_ = sim_->state_hash();
  Bytes start_;
};

Game make_game(const std::string& app) {
  const tw::SimulationOptions options{.threads = 1, .app = app, .on_warning = [](std::string_view) {}};
  if (app == "sample") return Game(sample::make_game(options));
  auto sim = std::make_unique<tw::Simulation>(options);
  app == "zoo" ? zoo::set_up(*sim) : old_game::set_up(*sim);
  return Game(std::move(sim));
}

bool is_a_file(const std::uint8_t* data, std::size_t size) { return size > 0 && data[0] == 'T'; }

std::filesystem::path as_file(const std::uint8_t* data, std::size_t size) {
  return folder.write("input", {data, data + size});
}

FrameReader open(const std::uint8_t* data, std::size_t size) {
  if (is_a_file(data, size)) return FrameReader(as_file(data, size));
  const auto* bytes = reinterpret_cast<const std::byte*>(data);
  return {"input", data[0] == 1 ? 1U : 2U, Bytes(bytes + 1, bytes + size)};
}

/// A file must not differ from itself.
void show(const std::uint8_t* data, std::size_t size) {
  std::ostringstream out;
  inspect::StoredFile file(open(data, size));
  (size % 2 == 0 ? inspect::dump_text : inspect::dump_json)(file, {}, out);
  inspect::StoredFile a(open(data, size));
  inspect::StoredFile b(open(data, size));
  if (inspect::diff(a, b, {}, out) != 0) std::abort();
}

}  // namespace

/// A file is mostly turned into its stream, or the fuzzer would get no farther than the checksums.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  try {
    if (is_a_file(data, size) && seed % 8 != 0) {
      const std::filesystem::path file = as_file(data, size);
      const Bytes stream = tw::test::stream_of(file);
      data[0] = static_cast<std::uint8_t>(FrameReader(file).version());
      size = std::min(1 + stream.size(), max_size);
      std::copy_n(stream.begin(), size - 1, reinterpret_cast<std::byte*>(data + 1));
      return size;
    }
  } catch (const tw::Error&) {  // NOLINT(bugprone-empty-catch): it has no stream, so its bytes are mutated
  }
  return LLVMFuzzerMutate(data, size, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static std::array games{make_game("sample"), make_game("zoo"), make_game("old")};
  if (size == 0) return 0;
  try {
    FrameReader header = open(data, size);
    const bool is_recording = header.get<std::uint8_t>() == 2;
    const std::string app = header.get_text();
    games[(app == "zoo" ? 1 : 0) + (app == "old" ? 2 : 0)].take(open(data, size), is_recording);
    show(data, size);
  } catch (const tw::Error&) {  // NOLINT(bugprone-empty-catch): it is refused
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
