#include "time/tick_input.hpp"

#include <algorithm>

#include "values/encoding.hpp"

namespace tw::detail {

bool are_equal(const MessageList& a, const MessageList& b) {
  bool equal = a.size() == b.size();
  for (std::size_t i = 0; equal && i < a.size(); ++i) equal = are_equal(a[i], b[i]);
  return equal;
}

TickInput with_messages(const TickInput& input, const MessageList& messages) {
  TickInput result{input.new_rate, messages, std::vector(messages.size(), no_job)};
  for (std::size_t old = 0; old < input.jobs.size(); ++old) {
    if (input.jobs[old] == no_job) continue;
    std::size_t at = 0;
    while (at < messages.size() && (result.jobs[at] != no_job || !are_equal(messages[at], input.messages[old]))) ++at;
    if (at < messages.size()) {
      result.jobs[at] = input.jobs[old];
    } else {
      result.add(input.messages[old], input.jobs[old]);
    }
  }
  return result;
}

}  // namespace tw::detail
