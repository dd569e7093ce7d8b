// Counts this thread's calls of operator new. The sanitizers have their own, so they are built without this file.
#include <cstdlib>
#include <new>

#include "render/harness.hpp"

namespace {

thread_local std::size_t allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace tw::test {
namespace {

TEST(Viewer, AllocatesNothingInASteadyFrame) {
  Harness harness({.size = {400, 300}, .camera = ortho_camera, .overlay = true});
  Stage& stage = harness.display.stage();
  stage.mark(id(2));
  stage.open_view({.eye = Chase{id(2)}, .viewport = Viewport::inset({80, 80})});
  harness.display.callbacks().frame.emplace_back([](Stage& now) {
    now.draw_line({0, 0, 0}, {9, 9, 0});
    now.canvas().pinned_to(id(2)).text({0, 0}, "A label of more than a few letters");
    now.canvas().rect({0, 0}, measure_text("A label of more than a few letters"));
  });
  Script script;
  for (int tick = 0; tick < 60; ++tick) {
    const Position at{static_cast<float>(tick % 2), 0, 0};
    script.add(1, at, Sphere{0.5F})
        .add(2, at, Sphere{4})
        .add(3, at, Sphere{20})
        .add(4, at, Box{{9, 9, 9}}, Parent{id(1)});
    const Frame frame = script.tick(0.5F);
    harness.move_to({300, tick});
    const std::size_t before = allocations;
    harness.present(frame);
    EXPECT_TRUE(tick > 0 || allocations > before) << "the count must see the first frame";
    EXPECT_TRUE(tick < 30 || allocations == before) << tick;
  }
}

}  // namespace
}  // namespace tw::test
