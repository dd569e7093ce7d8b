#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstring>

#include <thread>
#include <vector>

#include <tickwork/runtime/detail/block.hpp>

namespace tw::test {
namespace {

using detail::BlockPool;
using detail::BlockRef;

TEST(BlockPool, ABlockIsAlignedAndWastesLittle) {
  BlockPool pool;
  for (std::size_t bytes = 0; bytes < 3'000'000; bytes = bytes * 5 / 4 + 1) {
    const BlockRef block = pool.take(bytes);
    EXPECT_GE(block->capacity, bytes);
    EXPECT_LE(block->capacity, bytes + bytes / 8 + 64);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(block->bytes) % 64, 0U);
  }
}

TEST(BlockPool, NoVersionComesTwiceOnAnyThread) {
  BlockPool pool;
  std::array<std::vector<std::uint64_t>, 4> seen;
  {
    std::vector<std::jthread> threads;
    threads.reserve(seen.size());
    for (std::vector<std::uint64_t>& versions : seen) {
      threads.emplace_back([&pool, &versions] {
        std::array<BlockRef, 50> held;
        for (std::size_t i = 0; i < 1000; ++i) versions.push_back((held[i % held.size()] = pool.take(100))->version);
        for (int i = 0; i < 70'000; ++i) held[0]->touch(), versions.push_back(held[0]->version);
      });
    }
  }
  std::vector<std::uint64_t> all;
  for (const std::vector<std::uint64_t>& versions : seen) all.insert(all.end(), versions.begin(), versions.end());
  std::ranges::sort(all);
  EXPECT_EQ(std::ranges::adjacent_find(all), all.end());
}

TEST(BlockPool, ReleasesOnlyBlocksThatHaveBeenIdleForAWholePeriod) {
  constexpr std::size_t size = 1024;
  BlockPool pool;
  std::vector<BlockRef> blocks(1000);
  for (BlockRef& block : blocks) std::memset((block = pool.take(size))->bytes, 7, size);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (i % 100 != 0) blocks[i] = {};
  }
  pool.release_idle();
  EXPECT_GE(pool.resident_bytes(), 1000 * size);
  pool.release_idle();
  EXPECT_EQ(pool.resident_bytes(), 10 * size);
  for (std::size_t i = 0; i < blocks.size(); i += 100)
    EXPECT_EQ(std::count(blocks[i]->bytes, blocks[i]->bytes + size, std::byte{7}), size);
}

}  // namespace
}  // namespace tw::test
