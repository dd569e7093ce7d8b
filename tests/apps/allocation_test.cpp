#include <gtest/gtest.h>

#include <cstdlib>

#include "scenes/scenes.hpp"
#include "support/fake_clock.hpp"
#include "support/fakes.hpp"
#include "support/waiting.hpp"

namespace {

std::atomic<std::size_t> allocations{0};

#ifdef _WIN32
void* take_memory(std::size_t alignment, std::size_t size) { return _aligned_malloc(size, alignment); }
void free_memory(void* memory) { _aligned_free(memory); }
#else
void* take_memory(std::size_t alignment, std::size_t size) { return std::aligned_alloc(alignment, size); }
void free_memory(void* memory) { std::free(memory); }
#endif

void* allocate(std::size_t size, std::size_t alignment) {
  ++allocations;
  void* memory = take_memory(alignment, (size + alignment) / alignment * alignment);
  if (!memory) throw std::bad_alloc();
  return memory;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size) { return allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { free_memory(memory); }
void operator delete(void* memory, std::size_t) noexcept { free_memory(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { free_memory(memory); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace tw::test {
namespace {

TEST(Allocation, NoneInASteadyTickOrFrame) {
  for (const scenes::Scene* scene : {&scenes::orbits, &scenes::collide}) {
    for (const int threads : {1, 2}) {
      Simulation sim({.threads = threads, .inline_below = {}});
      scene->build(sim, {5000});
      // A worker is counted as it runs its first job, which on a busy machine could be at any tick.
      ASSERT_TRUE(on_every_thread(sim.jobs(), [] {}));
      FakeClock clock(2);
      FakePresenter presenter;
      std::size_t at_frame_100 = 0;
      std::size_t at_frame_200 = 0;
      presenter.on_draw = [&](const Frame& frame) {
        if (frame.number == 100) at_frame_100 = allocations;
        if (frame.number == 200) at_frame_200 = allocations;
      };
      run(sim, presenter, {.frame_rate = 50, .ticks = 250, .clock = &clock});
      EXPECT_GT(at_frame_100, 0);
      EXPECT_EQ(at_frame_200, at_frame_100) << scene->name << " on " << threads;
    }
  }
}

}  // namespace
}  // namespace tw::test
