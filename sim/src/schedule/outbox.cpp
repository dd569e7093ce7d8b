#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/detail/outbox.hpp>

namespace tw::detail {
namespace {

/// Its address tells threads apart, with no call.
thread_local const char this_thread_mark = 0;

}  // namespace

void Outbox::claim() { owner = &this_thread_mark; }

std::byte* Outbox::append(std::size_t size) {
  if (owner != &this_thread_mark) {
    throw Error(
        "Commands and Send cannot be used inside a nested parallel loop, whose order is not fixed: use them in a "
        "system that runs for each entity, or in Query::each");
  }
  bytes.resize(bytes.size() + size);
  return bytes.data() + bytes.size() - size;
}

}  // namespace tw::detail
