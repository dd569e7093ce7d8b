// Generates whole programs, and compares what Tickwork makes of them with a model. A failure is shrunk, and printed
// with the seed that repeats it. scripts/check-programs runs this on fresh seeds.

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "programs/driver.hpp"

namespace tw::test {

// NOLINTNEXTLINE(readability-identifier-naming): the name is RapidCheck's
void showValue(const Program& program, std::ostream& out) {
  out << fmt::format("threads {}, simd {}, past {}, checked {}\n", program.threads, program.simd,
                     static_cast<int>(program.past), program.checked);
  for (const Crowd& crowd : program.crowds) out << fmt::format("spawn {} with {:#b}\n", crowd.size, crowd.components);
  for (const SystemPlan& plan : program.systems) {
    out << fmt::format("system {} of {}: salt {}, every {}, when {}, place {}, serial {}\n",
                       shape_names[static_cast<std::size_t>(plan.shape)], subject_names[plan.subject], plan.salt,
                       plan.every, static_cast<int>(plan.when), static_cast<int>(plan.place), plan.serial);
  }
  for (const auto& [kind, a, b] : program.actions)
    out << fmt::format("{} {} {}\n", action_names[static_cast<std::size_t>(kind)], a, b);
}

namespace {

namespace gen = rc::gen;

/// Below `count`, evenly, however early in the run. It shrinks towards zero.
template <class T = std::uint32_t>
rc::Gen<T> below(std::size_t count) {
  return gen::cast<T>(gen::resize(rc::kNominalSize, gen::inRange<std::uint32_t>(0, static_cast<std::uint32_t>(count))));
}

/// Zero two times in three.
template <class T>
rc::Gen<T> seldom_below(std::uint32_t count) {
  return gen::map(below(std::size_t{3} * count),
                  [count](std::uint32_t roll) { return static_cast<T>(roll < 2 * count ? 0 : roll % count); });
}

template <class T>
rc::Gen<std::vector<T>> up_to(int count, rc::Gen<T> element) {
  return gen::resize(count, gen::container<std::vector<T>>(std::move(element)));
}

rc::Gen<Crowd> crowds() {
  // Sizes gather round the edges of chunks, and most crowds have most components.
  const auto size = [](std::uint32_t chunks, std::uint32_t more) {
    return chunks == 0 ? more : chunks * 1024 + more - 20;
  };
  return gen::construct<Crowd>(gen::apply(size, seldom_below<std::uint32_t>(3), below(40)),
                               gen::apply(std::bit_or<std::uint32_t>{}, below(2048), below(512)));
}

rc::Gen<SystemPlan> systems() {
  const auto shape = gen::weightedOneOf<Shape>(
      {{8, below<Shape>(shape_names.size())}, {1, gen::just(Shape::ask)}, {1, gen::just(Shape::churn)}});
  return gen::construct<SystemPlan>(shape, below(subject_names.size()), below(100),
                                    gen::map(seldom_below<int>(3), [](int more) { return more + 1; }),
                                    seldom_below<When>(5), seldom_below<Place>(5), seldom_below<bool>(2));
}

rc::Gen<Action> actions() {
  const auto kind = gen::weightedOneOf<ActionKind>({{6, below<ActionKind>(action_names.size())},
                                                    {3, gen::just(ActionKind::step)},
                                                    {1, gen::just(ActionKind::roll_back)},
                                                    {1, gen::just(ActionKind::inspect)}});
  return gen::construct<Action>(kind, below(1000), below(1'000'000));
}

/// The checking mode hashes the world after each run of each system, so a long program would take most of the time.
Program shortened_if_checked(Program program) {
  if (program.checked && program.actions.size() > 12) program.actions.resize(12);
  return program;
}

rc::Gen<Program> programs() {
  const auto past = gen::weightedElement<Past>({{1, Past::none}, {4, Past::kept}, {1, Past::tight_budget}});
  const auto checked = gen::map(below(16), [](std::uint32_t roll) { return roll == 15; });
  return gen::map(gen::construct<Program>(gen::element(1, 2, 3, 8), below<int>(4), past, checked, up_to(6, crowds()),
                                          up_to(10, systems()), up_to(60, actions())),
                  shortened_if_checked);
}

TEST(Programs, AgreeWithTheModel) {
  // RapidCheck runs the smallest case once more for its report, and a race may not show again.
  std::string last_difference;
  const bool agree = rc::check([&] {
    const std::string difference = first_difference(*programs());
    if (difference.empty()) return;
    last_difference = difference;
    RC_FAIL(difference);
  });
  EXPECT_TRUE(agree) << last_difference;
}

}  // namespace
}  // namespace tw::test
