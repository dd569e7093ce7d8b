// A libFuzzer target for all that a host or a guest reads from the network. scripts/fuzz runs it.
// A state is read as a save is, which the other fuzzer covers.

#include "net/packet_script.hpp"
#include "transport/enet_filter.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

/// Now and then it starts again from a valid conversation.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  if (const auto& scripts = arena::seed_scripts(); seed % 256 < scripts.size()) {
    size = std::min(scripts[seed % 256].size(), max_size);
    std::copy_n(scripts[seed % 256].begin(), size, data);
  }
  return LLVMFuzzerMutate(data, size, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tw::net::detail::is_safe_for_enet(std::as_bytes(std::span(data, size)));
  arena::play_script({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
