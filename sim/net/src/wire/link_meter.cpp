#include "wire/link_meter.hpp"

#include <algorithm>
#include <cmath>

namespace tw::net::detail {

Stamp LinkMeter::stamp(Duration now) {
  Stamp stamp{static_cast<std::uint8_t>(std::lround(incoming_loss() * Stamp::loss_scale)),
              static_cast<std::uint16_t>(sent_), newest_};
  sent_at_[sent_++ % sent_at_.size()] = now;
  if (newest_at_) {
    const auto held = std::chrono::round<std::chrono::milliseconds>(now - *newest_at_);
    stamp.held_ms = static_cast<std::uint8_t>(std::min<std::int64_t>(held.count(), Stamp::no_echo));
  }
  return stamp;
}

bool LinkMeter::note(const Stamp& stamp, Duration now) {
  const int ahead = static_cast<std::int16_t>(stamp.number - newest_);
  if (ahead <= 0) {
    if (const auto behind = static_cast<std::size_t>(-ahead); behind < expected_) arrived_.set(behind);
    return false;
  }
  newest_ = stamp.number;
  newest_at_ = now;
  (arrived_ <<= ahead).set(0);
  expected_ = std::min(expected_ + ahead, loss_window);
  outgoing_loss_ = static_cast<double>(stamp.loss) / Stamp::loss_scale;

  const auto age = static_cast<std::uint16_t>(sent_ - 1 - stamp.echo);
  if (stamp.held_ms != Stamp::no_echo && age < std::min<std::uint64_t>(sent_, sent_at_.size())) {
    const Duration taken = now - sent_at_[stamp.echo % sent_at_.size()] - std::chrono::milliseconds(stamp.held_ms);
    add_round_trip(std::max(taken, Duration{}));
  }
  return true;
}

double LinkMeter::incoming_loss() const {
  constexpr std::size_t enough = 32;  // So that one early loss is not taken for a bad network.
  return static_cast<double>(expected_ - arrived_.count()) / static_cast<double>(std::max(expected_, enough));
}

void LinkMeter::add_round_trip(Duration sample) {
  const Duration mean = round_trip_.value_or(sample);
  deviation_ += (std::chrono::abs(sample - mean) - deviation_) / 16;
  round_trip_ = mean + (sample - mean) / 16;
}

}  // namespace tw::net::detail
