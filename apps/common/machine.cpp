#include "common/machine.hpp"

#include <fmt/format.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <tickwork/runtime/detail/system.hpp>

#include "common/program.hpp"

namespace app {

std::string processor_name() {
  const std::string name = tw::detail::os::processor_name();
  return name.empty() ? "an unnamed processor" : name;
}

std::uint64_t peak_memory() { return tw::detail::os::peak_memory(); }

void keep_freed_memory() {
#ifdef __GLIBC__
  // NOLINTBEGIN(concurrency-mt-unsafe): it is called before the viewer and the simulation start their threads
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_TOP_PAD, 32 << 20);
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
}

void require_memory(std::uint64_t objects, std::uint64_t bytes_per_object) {
  const std::uint64_t memory = tw::detail::os::memory_limit();
  if (objects * bytes_per_object <= memory) return;
  throw UsageError(fmt::format("{} objects need about {} MiB, and there are {} MiB of memory: use at most {}", objects,
                               objects * bytes_per_object >> 20, memory >> 20, memory / bytes_per_object));
}

}  // namespace app
