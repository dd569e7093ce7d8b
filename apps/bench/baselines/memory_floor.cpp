#include "bench/baselines/memory_floor.hpp"

#include <tickwork/runtime/detail/block.hpp>
#include <tickwork/runtime/jobs.hpp>
#include <vector>

#include "scenes/orbit.hpp"

namespace bench {
namespace {

using tw::detail::BlockRef;

constexpr std::size_t chunk_bytes = tw::detail::chunk_rows * sizeof(scenes::Orbit);

struct Floor {
  struct Chunk {
    BlockRef orbits;
    std::array<BlockRef, 3> positions;
  };

  Floor(std::size_t orbits, int threads) : chunks(tw::detail::chunks_for(orbits)), jobs({threads}) {
    const auto take = [this] { return pool.take(chunk_bytes); };
    for (Chunk& chunk : chunks) std::fill_n((chunk.orbits = take())->bytes, chunk_bytes, std::byte{});
    for (std::size_t buffer = 0; buffer < 3; ++buffer) {
      for (Chunk& chunk : chunks) chunk.positions[buffer] = take();
    }
  }

  tw::detail::BlockPool pool;
  std::vector<Chunk> chunks;
  tw::Jobs jobs;
  std::size_t ticks = 0;
};

void move_bytes(std::byte* __restrict orbits, std::byte* __restrict positions) {
  for (std::size_t i = 0; i < chunk_bytes; ++i) positions[i] = orbits[i] = ~orbits[i];
}

}  // namespace

std::function<void()> make_memory_floor(std::size_t orbits, int threads) {
  return [floor = std::make_shared<Floor>(orbits, threads)] {
    const std::size_t buffer = floor->ticks++ % 3;
    floor->jobs.parallel_for(floor->chunks.size(), [&](std::size_t chunk) {
      move_bytes(floor->chunks[chunk].orbits->bytes, floor->chunks[chunk].positions[buffer]->bytes);
    });
  };
}

}  // namespace bench
