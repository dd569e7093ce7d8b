// Checks the real TripleBuffer over every interleaving of a writer and a reader, on a model of C++'s memory orders.
//
// No threads are needed. What a thread does next follows from what its earlier steps returned, so it is run again from
// the start with those answers, up to its first new step.

#include <gtest/gtest.h>

#include <optional>
#include <span>

#include <tickwork/runtime/triple_buffer.hpp>

namespace tw::test {
namespace {

struct Step {
  enum class Kind { load, store, exchange, write_slot, read_slot };

  Kind kind;
  unsigned value = 0;
  std::memory_order order = std::memory_order_relaxed;
  std::size_t slot = 0;
};

/// One run of one thread. Past its first new step it gets zeros, and what it does is ignored.
struct Rerun {
  std::span<const unsigned> answers;
  std::optional<Step> next{};

  static inline Rerun* current = nullptr;

  static unsigned take(const Step& step) {
    if (current->answers.empty()) {
      if (!current->next) current->next = step;
      return 0;
    }
    return std::exchange(current->answers, current->answers.subspan(1)).front();
  }
};

enum class Flaw { none, exchange_in_two_steps, no_release, no_acquire };

template <Flaw Planted>
struct ModelAtomic {
  unsigned first_value;

  unsigned load(std::memory_order order) const { return Rerun::take({Step::Kind::load, 0, order}) ^ first_value; }

  unsigned exchange(unsigned value, std::memory_order order) const {
    if (Planted == Flaw::no_release) order = std::memory_order_acquire;
    if (Planted == Flaw::no_acquire) order = std::memory_order_release;
    if (Planted != Flaw::exchange_in_two_steps)
      return Rerun::take({Step::Kind::exchange, value ^ first_value, order}) ^ first_value;
    const unsigned old = load(std::memory_order_acquire);
    Rerun::take({Step::Kind::store, value ^ first_value, std::memory_order_release});
    return old;
  }
};

/// The atomic and the slots, with a vector clock for each thread.
class Memory {
 public:
  unsigned perform(std::size_t thread, const Step& step) {
    Clock& clock = clocks_[thread];
    ++clock[thread];
    if (step.kind >= Step::Kind::write_slot) return use_slot(thread, step);

    const bool both = step.order == std::memory_order_acq_rel || step.order == std::memory_order_seq_cst;
    if (both || step.order == std::memory_order_acquire) join(clock, released_);
    if (step.kind == Step::Kind::load) {
      least_ = published_;
      return atomic_;
    }
    if (both || step.order == std::memory_order_release) join(released_, clock);
    if (thread == 0) published_ = written_;
    return std::exchange(atomic_, step.value);
  }

  const char* fault = nullptr;

 private:
  using Clock = std::array<int, 2>;

  struct Slot {
    unsigned value = 0;
    Clock last_use{};
  };

  static void join(Clock& into, const Clock& from) { into = {std::max(into[0], from[0]), std::max(into[1], from[1])}; }

  unsigned use_slot(std::size_t thread, const Step& step) {
    Slot& slot = slots_.at(step.slot);
    const std::size_t other = 1 - thread;
    if (slot.last_use[other] > clocks_[thread][other]) fault = "a data race";
    slot.last_use[thread] = clocks_[thread][thread];
    if (step.kind == Step::Kind::write_slot) return slot.value = written_ = step.value;
    if (slot.value < least_) fault = "a stale value";
    return slot.value;
  }

  unsigned atomic_ = 0;
  Clock released_{};
  std::array<Clock, 2> clocks_{};
  std::array<Slot, 3> slots_{};
  unsigned written_ = 0;
  unsigned published_ = 0;
  unsigned least_ = 0;  // What had been published when the reader last looked.
};

template <Flaw Planted>
class Explorer {
 public:
  /// Returns the first fault that any interleaving has, or null.
  const char* explore(const Memory& memory = {}) {
    if (memory.fault) return memory.fault;
    bool finished = true;
    for (const std::size_t thread : {0, 1}) {
      const std::optional<Step> step = next_step(thread);
      if (!step) continue;
      finished = false;
      Memory after = memory;
      answers_[thread].push_back(after.perform(thread, *step));
      if (const char* fault = explore(after)) return fault;
      answers_[thread].pop_back();
    }
    interleavings += finished ? 1 : 0;
    return nullptr;
  }

  int interleavings = 0;

 private:
  std::optional<Step> next_step(std::size_t thread) {
    Rerun rerun{answers_[thread]};
    Rerun::current = &rerun;
    TripleBuffer<char, ModelAtomic<Planted>> buffer;
    const auto slot_of = [first = &buffer.back()](const char& value) -> std::size_t { return (&value - first) / 64; };
    for (unsigned round = 1; thread == 0 && round <= 4; ++round) {
      Rerun::take({.kind = Step::Kind::write_slot, .value = round, .slot = slot_of(buffer.back())});
      buffer.publish();
    }
    for (int round = 1; thread == 1 && round <= 3; ++round) {
      buffer.update();
      Rerun::take({.kind = Step::Kind::read_slot, .slot = slot_of(buffer.front())});
    }
    Rerun::current = nullptr;
    return rerun.next;
  }

  std::array<std::vector<unsigned>, 2> answers_;
};

TEST(Interleavings, NoneHasARaceOrAStaleValue) {
  Explorer<Flaw::none> explorer;
  EXPECT_STREQ(explorer.explore(), nullptr);
  EXPECT_GT(explorer.interleavings, 3003);  // The ways to interleave 8 steps with the reader's fewest, which are 6.
}

TEST(Interleavings, TheCheckCatchesBrokenVariants) {
  EXPECT_STRNE(Explorer<Flaw::exchange_in_two_steps>().explore(), nullptr);
  EXPECT_STREQ(Explorer<Flaw::no_release>().explore(), "a data race");
  EXPECT_STREQ(Explorer<Flaw::no_acquire>().explore(), "a data race");
}

}  // namespace
}  // namespace tw::test
