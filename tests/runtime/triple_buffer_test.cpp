#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <thread>

#include <tickwork/runtime/triple_buffer.hpp>

namespace tw::test {
namespace {

RC_GTEST_PROP(TripleBuffer, TheReaderGetsTheLatestValueOnce, (const std::vector<bool>& writes)) {
  TripleBuffer<int> buffer;
  int written = 0;
  for (const bool write : writes) {
    const int seen = buffer.front();
    if (write) {
      buffer.back() = ++written;
      buffer.publish();
      RC_ASSERT(buffer.front() == seen);
    } else {
      RC_ASSERT(buffer.update() == (seen != written));
      RC_ASSERT(buffer.front() == written);
    }
  }
}

TEST(TripleBuffer, ValuesCrossThreadsWholeAndInOrder) {
  constexpr int last = 50'000;
  TripleBuffer<std::array<int, 32>> buffer;
  const std::jthread writer([&] {
    for (int value = 1; value <= last; ++value) {
      buffer.back().fill(value);
      buffer.publish();
    }
  });
  for (int seen = 0; seen < last;) {
    if (!buffer.update()) continue;
    ASSERT_GT(buffer.front().front(), seen);
    seen = buffer.front().front();
    ASSERT_EQ(std::ranges::count(buffer.front(), seen), 32);
  }
}

}  // namespace
}  // namespace tw::test
