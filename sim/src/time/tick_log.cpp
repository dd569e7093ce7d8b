#include "time/tick_log.hpp"

#include <algorithm>

namespace tw::detail {
namespace {

std::size_t memory_of(const TickLog::Entry& entry) {
  constexpr std::size_t overhead = 128;  // The overhead of an entry's allocations.
  constexpr std::size_t per_item = 48;
  const auto& [input, output] = entry;
  return sizeof entry + overhead + (input.messages.size() + output.notices.size() + output.jobs.size()) * per_item +
         input.messages.payload_bytes() + output.notices.payload_bytes() +
         output.due_jobs.size() * (overhead + sizeof(DueJob) + sizeof(DueJob::Work)) + output.answer_bytes;
}

}  // namespace

const TickLog::Entry& TickLog::at(std::int64_t tick) const {
  const auto found = by_tick_.find(tick);
  return found == by_tick_.end() ? nothing_ : found->second;
}

void TickLog::reuse_due_jobs(std::int64_t tick, std::span<DueJobRef> asked) const {
  const std::vector<TickOutput::Due>& begun = at(tick).output.due_jobs;
  if (begun.size() == asked.size()) std::ranges::transform(begun, asked.begin(), &TickOutput::Due::job);
}

template <class Part>
void TickLog::set(std::int64_t tick, Part Entry::* part, Part value) {
  if (value.empty() && !by_tick_.contains(tick)) return;
  const auto [entry, is_new] = by_tick_.try_emplace(tick);
  if (!is_new) bytes_ -= memory_of(entry->second);
  entry->second.*part = std::move(value);
  bytes_ += memory_of(entry->second);
}

void TickLog::set_input(std::int64_t tick, TickInput input) { set(tick, &Entry::input, std::move(input)); }
void TickLog::set_output(std::int64_t tick, TickOutput output) { set(tick, &Entry::output, std::move(output)); }

void TickLog::erase(ByTick::iterator first, ByTick::iterator last) {
  for (auto entry = first; entry != last; ++entry) bytes_ -= memory_of(entry->second);
  by_tick_.erase(first, last);
}

}  // namespace tw::detail
