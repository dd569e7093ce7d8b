#include <fmt/format.h>

#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/detail/command_buffer.hpp>

namespace tw::detail {

void ProvisionalIdMaker::refuse_past_limits() {
  throw Error(
      fmt::format("ids are given for the first {} spawns of a call, in {} systems: spawn the rest through World",
                  max_spawns, max_sources));
}

void CommandBuffer::refuse_nested_loop() {
  throw Error(
      "Commands and Send cannot be used inside a nested parallel loop, whose order is not fixed: use them in a "
      "system that runs for each entity, or in Query::each");
}

}  // namespace tw::detail
