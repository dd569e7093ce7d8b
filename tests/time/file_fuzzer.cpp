// A libFuzzer target for the reader of saves and recordings. scripts/fuzz runs it.

#include <cstdlib>

#include "files/frames.hpp"
#include "support/scratch_folder.hpp"
#include "time/sample_game.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

const tw::test::ScratchFolder folder;

std::filesystem::path as_file(const std::uint8_t* data, std::size_t size) {
  return folder.write("input", {data, data + size});
}

/// The file with its stream mutated and its checksums made true again, or the fuzzer would get no farther than those.
std::string mutate_stream(const std::filesystem::path& file) {
  std::vector<std::uint8_t> stream;
  for (tw::detail::FrameReader in(file); !in.at_end();) stream.push_back(in.get<std::uint8_t>());
  const std::size_t size = stream.size();
  stream.resize(size + 256);
  stream.resize(LLVMFuzzerMutate(stream.data(), size, stream.size()));

  tw::detail::FrameWriter out(folder / "mutant");
  out.write(std::as_bytes(std::span(stream)));
  out.finish();
  return folder.read("mutant");
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  try {
    const std::string mutant = seed % 8 == 0 ? "" : mutate_stream(as_file(data, size));
    if (!mutant.empty() && mutant.size() <= max_size) return std::ranges::copy(mutant, data).out - data;
  } catch (const tw::Error&) {  // NOLINT(bugprone-empty-catch): it has no stream, so its bytes are mutated
  }
  return LLVMFuzzerMutate(data, size, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::filesystem::path file = as_file(data, size);
  const auto sim = sample::make_game({.history = true});
  sim->step(2);
  const std::uint64_t before = sim->state_hash();
  bool taken = false;
  try {
    tw::inspect_file(file).is_recording ? sim->replay(file) : sim->load(file);
    taken = true;
    sim->step(sim->replaying() ? 100 : 2);
    sim->publish();
  } catch (const tw::Error&) {
    if (!taken && sim->state_hash() != before) std::abort();
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
