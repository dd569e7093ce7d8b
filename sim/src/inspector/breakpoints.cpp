#include "inspector/breakpoints.hpp"

namespace tw::detail {

Breakpoint Breakpoints::add(std::unique_ptr<Probe> probe, OnHit on_hit) {
  auto handle = std::make_shared<const OnHit>(std::move(on_hit));
  probe->start();
  entries_.push_back({handle, std::move(probe)});
  return handle;
}

bool Breakpoints::prune() {
  std::erase_if(entries_, [](const Entry& entry) { return entry.on_hit.expired(); });
  return !entries_.empty();
}

void Breakpoints::begin_tick(std::int64_t present) {
  in_tick_ = true;
  for (Entry& entry : entries_) {
    if (std::exchange(entry.is_current, false)) {
      entry.probe->after({ChangeSource::app});
      collect(entry, present);
    } else {
      entry.probe->start();
    }
  }
}

void Breakpoints::after_step(const StepDone& step) {
  for (const Entry& entry : entries_) entry.probe->after(step);
}

void Breakpoints::end_tick(std::int64_t tick, std::optional<std::int64_t> confirmed) {
  if (!std::exchange(in_tick_, false)) return;
  for (Entry& entry : entries_) {
    collect(entry, tick, confirmed.has_value());
    entry.reported.erase(entry.reported.begin(),
                         entry.reported.upper_bound(std::min(confirmed.value_or(INT64_MAX), tick)));
    entry.is_current = true;
  }
}

void Breakpoints::note_jump() {
  in_tick_ = false;
  for (Entry& entry : entries_) entry.is_current = false;
}

/// A corrected tick that meets the condition just as it did before is not reported again.
void Breakpoints::collect(Entry& entry, std::int64_t tick, bool in_match) {
  std::vector<FieldChange> found = entry.probe->finish(tick);
  if (found.empty()) return;
  if (in_match) {
    const std::string words = to_string(found.back());
    if (std::exchange(entry.reported[tick], words) == words) return;
  }
  hits_.push_back({entry.on_hit, std::move(found.back())});
}

void Breakpoints::report() {
  for (const Hit& hit : std::exchange(hits_, {})) {
    if (const std::shared_ptr<const OnHit> on_hit = hit.on_hit.lock()) (*on_hit)(hit.change);
  }
}

}  // namespace tw::detail
