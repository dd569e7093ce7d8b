#pragma once

#include <cstdint>
#include <vector>

#include <tickwork/runtime/message.hpp>

namespace tw::detail {

/// Identifies a background job that was started. Ids count from 1.
using JobId = std::uint64_t;
inline constexpr JobId no_job = 0;

/// All that comes to one tick from outside. Together with the state before the tick, it determines the state after.
struct TickInput {
  double new_rate = 0;  ///< Zero if the tick rate stays as it was.
  MessageList messages{};
  std::vector<JobId> jobs{};  ///< For each message, the job whose result it is.

  bool empty() const { return new_rate == 0 && messages.empty(); }

  void add(Message message, JobId job = no_job) {
    messages.push_back(message);
    jobs.push_back(job);
  }

  void clear() {
    new_rate = 0;
    messages.clear();
    jobs.clear();
  }
};

/// Whether they have the same types and live bytes.
bool are_equal(const MessageList& a, const MessageList& b);

/// Returns `input` with its messages replaced. The results of jobs are kept: each takes the place of an equal message
/// in `messages`, or else is appended.
TickInput with_messages(const TickInput& input, const MessageList& messages);

}  // namespace tw::detail
