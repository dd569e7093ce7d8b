#include "schedule/system_profile.hpp"

#include <fmt/format.h>
#include <cfenv>

#include <tickwork/runtime/detail/zone.hpp>

namespace tw::detail {
namespace {

const char* pointer_hint(const std::string& system) {
  return intern_name(fmt::format(
      "system '{}' is called through a pointer, which is the slow form: write add_system<function>(name)", system));
}

const char* subnormal_hint(const char* system) {
  return intern_name(fmt::format(
      "system '{}' gave subnormal numbers, which can be many times slower: set a value to zero once it is tiny",
      system));
}

}  // namespace

SystemProfile::SystemProfile(const std::string& system, bool through_pointer)
    : name_(intern_name(system)), pointer_hint_(through_pointer ? pointer_hint(system) : nullptr) {}

void SystemProfile::watch(FunctionRef<void()> work, bool shared) {
  if (std::fetestexcept(FE_UNDERFLOW) != 0) std::feclearexcept(FE_UNDERFLOW);  // Clearing is the slower of the two.
  if (shared) {
    const Zone zone(name_, ZoneKind::member);
    const auto start = std::chrono::steady_clock::now();
    work();
    busy_.fetch_add(Duration(std::chrono::steady_clock::now() - start).count(), std::memory_order_relaxed);
  } else {
    work();
  }
  if (std::fetestexcept(FE_UNDERFLOW) != 0) underflowed_.store(true, std::memory_order_relaxed);
}

void SystemProfile::end_run(Duration time, bool shared, std::optional<std::size_t> entities) {
  last_time_ = time;
  if (shared) Zone::note(name_, ZoneKind::share, time);
  if (entities) Zone::note(name_, ZoneKind::match, *entities);
  busy_.store(0, std::memory_order_relaxed);
  if (pointer_hint_) Zone::note(pointer_hint_, ZoneKind::hint);
  if (underflowed_.exchange(false, std::memory_order_relaxed)) Zone::note(subnormal_hint(name_), ZoneKind::hint);
}

}  // namespace tw::detail
