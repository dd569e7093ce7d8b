#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include <tickwork/sim/detail/kernel.hpp>

namespace tw {

namespace detail {

/// A type-erased system or condition.
struct Routine {
  std::span<const Term> terms;
  /// A condition returns its result. A system returns whether it drew the same random numbers for each entity.
  std::function<bool(const Call&, Simd)> run;
  bool changes_captures = false;
  /// It is called through a pointer for each entity, so it is neither inlined nor vectorised.
  bool through_pointer = false;

  // These two belong to the translation unit that the routine was compiled in.
  Catalogue catalogue = nullptr;
  bool (*fuses_arithmetic)() = nullptr;
};

/// Whether a parameter makes sense only in a system that runs once a tick.
constexpr bool needs_whole_world(const Term& term) {
  const bool writes = !term.terms.empty() && std::ranges::any_of(term.terms, writes_column, &Term::role);
  return writes || term.role == Role::jobs || term.role == Role::world;
}

template <class F>
Routine make_system(F function) {
  using Runner = typename Signature<F>::Runner;
  static_assert(std::is_void_v<typename Signature<F>::Result>,
                "A system returns nothing: it writes to its parameters.");
  static_assert(!Runner::per_entity || std::ranges::none_of(Runner::terms, needs_whole_world),
                "A system that runs for each entity cannot take World&, Jobs&, or a Query or Lookup that writes. Make "
                "those const, use tw::Commands, or take the components through a tw::Query so that it runs once.");
  auto run = [function = std::move(function)](const Call& call, [[maybe_unused]] Simd simd) mutable {
    if constexpr (Runner::per_entity) {
      random_had_no_entity = false;
      Runner::run(function, call, simd);
      return random_had_no_entity;
    } else {
      Runner::run_once(function, call);
      return false;
    }
  };
  return {Runner::terms,     std::move(run),   Signature<F>::is_mutable, Runner::per_entity && std::is_pointer_v<F>,
          &registered_types, &fuses_arithmetic};
}

/// A named function as a type of its own, so that a kernel calls it directly, as it does a lambda.
template <auto Function, class Pointer = decltype(Function)>
struct Named {
  static_assert(sizeof(Pointer) == 0, "add_system<f> takes the name of a function. Pass a lambda as an argument.");
};
template <auto Function, class Result, bool Noexcept, class... Parameters>
struct Named<Function, Result (*)(Parameters...) noexcept(Noexcept)> {
  TICKWORK_GLUE Result operator()(Parameters... arguments) const {
    return Function(static_cast<Parameters&&>(arguments)...);
  }
};

constexpr bool only_observes(const Term& term) {
  const bool selects = term.role == Role::query || term.role == Role::lookup || term.role == Role::poses;
  return term.role == Role::tick || term.role == Role::read_resource || (selects && !needs_whole_world(term));
}

}  // namespace detail

/// Decides, each tick, whether a system runs: a lambda that returns `bool`. It may take `Tick`, `Input`, and any
/// `Res`, `Query` or `Lookup` that only reads; these enter the graph as the system's own parameters do.
class Condition {
 public:
  /// Always true.
  Condition() = default;

  template <class F>
    requires(!std::is_same_v<F, Condition>)
  Condition(F function) {
    using Runner = typename detail::Signature<F>::Runner;
    static_assert(std::ranges::all_of(Runner::terms, detail::only_observes) && !detail::Signature<F>::is_mutable,
                  "A condition can only read: Tick, Input, Res<const T>, and queries or lookups of const components.");
    routine_ = {Runner::terms, [function = std::move(function)](const detail::Call& call, Simd) -> bool {
                  return Runner::run_once(function, call);
                }};
  }

 private:
  friend class Simulation;
  detail::Routine routine_;
};

/// When a system runs, and how it is ordered against the others.
struct SystemOptions {
  int every = 1;     ///< Run only in ticks whose number is a multiple of this.
  Condition when{};  ///< Run only if this holds. Events that arrive while it does not are dropped.
  /// The names of systems that this one must run after, or before. These constraints override the order of
  /// registration, which settles every other conflict.
  std::vector<std::string> after{};
  std::vector<std::string> before{};
  /// The system changes something that it captured by reference. It then runs on one thread, in a fixed order, and
  /// never at the same time as another serial system. A `mutable` lambda is serial automatically.
  bool serial = false;
  /// Order this system before all systems that do not set this, as if it had been added before them.
  bool first = false;
};

}  // namespace tw
