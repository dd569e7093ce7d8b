#include <fmt/format.h>
#include <algorithm>

#include <tickwork/runtime/detail/list_buffer.hpp>
#include <tickwork/runtime/error.hpp>

namespace tw {

std::size_t detail::list_capacity(std::size_t size, std::size_t wanted) {
  if (wanted > max_list_size) throw Error(fmt::format("a list or a text holds at most {} elements", max_list_size));
  return std::min(wanted > size ? std::max(wanted, size + size / 2 + 3) : wanted, max_list_size);
}

void detail::throw_list_index(std::size_t index, std::size_t size) {
  if (size == 0) throw Error("a list has no element to give or to remove: ask `empty` first");
  throw Error(fmt::format("index {} is out of range in a list of {}", index, size));
}

}  // namespace tw
