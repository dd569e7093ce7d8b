#include "wire/link.hpp"

#include <algorithm>

namespace tw::net::detail {
namespace {

using namespace std::chrono_literals;

/// The first byte of a reliable packet, which holds one record. The first byte of a datagram is its stamp's loss.
constexpr std::uint8_t whole_record = 255;

constexpr std::size_t datagram_header_bytes = 12;
constexpr std::size_t max_carried_bytes = 255;

/// The time between datagrams when there is nothing new to send: while copies remain to be sent, and otherwise.
constexpr Duration copy_period = 20ms;
constexpr Duration heartbeat_period = 50ms;

constexpr std::size_t record_overhead = 64;  // The bytes of memory that a record counts for, besides its size.

}  // namespace

void Link::push(Bytes record) {
  backlog_ += record.size() + record_overhead;
  outgoing_.push_back({std::move(record)});
}

void Link::flush(Duration now) {
  const bool has_new_records = fill_window(now);
  const bool has_copies = in_flight_ > 0 && outgoing_[in_flight_ - 1].datagrams < copies_;
  if (has_new_records || !last_datagram_ || now - *last_datagram_ >= (has_copies ? copy_period : heartbeat_period))
    send_datagram(now);

  const Duration resend_timeout = meter_.slow_round_trip() + heartbeat_period + copies_ * copy_period;
  for (std::size_t index = 0; index < in_flight_; ++index) {
    if (!outgoing_[index].carried || now - outgoing_[index].first_sent >= resend_timeout) send_reliably(index);
  }
}

void Link::close(Duration now, const Bytes& last) {
  fill_window(now);
  for (std::size_t index = 0; index < in_flight_; ++index) send_reliably(index);
  // `last` follows all the records above, and so takes no room in the window.
  if (!last.empty())
    send(concat(whole_record, static_cast<std::uint32_t>(acknowledged_ + in_flight_), last), Delivery::reliable);
  transport_.close(connection_);
}

/// Lets records into the window. Returns whether there were any.
bool Link::fill_window(Duration now) {
  const std::size_t before = in_flight_;
  for (; in_flight_ < std::min(outgoing_.size(), window_records) && in_flight_bytes_ < window_bytes; ++in_flight_) {
    outgoing_[in_flight_].first_sent = now;
    in_flight_bytes_ += outgoing_[in_flight_].record.size();
  }
  return in_flight_ > before;
}

void Link::send_datagram(Duration now) {
  // A record that goes by the reliable channel appears in a datagram as an empty record.
  const auto carried_size = [](const Outgoing& each) {
    return each.reliable || each.record.size() > max_carried_bytes ? 0 : each.record.size();
  };
  std::size_t first = in_flight_;
  for (std::size_t size = datagram_header_bytes; first > 0 && outgoing_[first - 1].datagrams < copies_; --first) {
    size += 1 + carried_size(outgoing_[first - 1]);
    if (size > max_unreliable_bytes) break;
  }

  const Stamp stamp = meter_.stamp(now);
  Bytes packet = concat(stamp.loss, stamp.number, stamp.echo, stamp.held_ms, static_cast<std::uint16_t>(popped_));
  if (first < in_flight_) append(packet, static_cast<std::uint32_t>(acknowledged_ + first));
  for (std::size_t index = first; index < in_flight_; ++index) {
    Outgoing& each = outgoing_[index];
    const std::size_t size = carried_size(each);
    append(packet, static_cast<std::uint8_t>(size));
    append(packet, ByteSpan(each.record).first(size));
    ++each.datagrams;
    each.carried = size > 0;
  }
  send(packet, Delivery::unreliable);
  last_datagram_ = now;
}

void Link::send_reliably(std::size_t index) {
  if (std::exchange(outgoing_[index].reliable, true)) return;
  send(concat(whole_record, static_cast<std::uint32_t>(acknowledged_ + index), outgoing_[index].record),
       Delivery::reliable);
}

void Link::send(const Bytes& packet, Delivery delivery) {
  traffic_.bytes_sent += packet.size();
  transport_.send(connection_, packet, delivery);
}

void Link::receive(ByteSpan packet, Duration now) {
  traffic_.bytes_received += packet.size();
  last_received_ = now;
  ByteReader in(packet);
  if (const auto first = in.take<std::uint8_t>(); first != whole_record) {
    receive_datagram(in, first, now);
    return;
  }
  const auto number = in.take<std::uint32_t>();
  store(number, in.take_rest());
  last_datagram_.reset();  // Acknowledge at once, as a transfer is waiting for that.
}

void Link::receive_datagram(ByteReader& in, std::uint8_t loss, Duration now) {
  if (loss > Stamp::loss_scale) throw Violation("a packet is of no known kind");
  const Stamp stamp{loss, in.take<std::uint16_t>(), in.take<std::uint16_t>(), in.take<std::uint8_t>()};
  const auto count = in.take<std::uint16_t>();
  if (meter_.note(stamp, now)) acknowledge(count);
  if (in.at_end()) return;
  for (auto number = in.take<std::uint32_t>(); !in.at_end(); ++number) store(number, in.take(in.take<std::uint8_t>()));
}

void Link::acknowledge(std::uint16_t count) {
  const auto more = static_cast<std::uint16_t>(count - acknowledged_);
  if (more > in_flight_) throw Violation("a record was acknowledged before it was sent");
  for (std::size_t i = 0; i < more; ++i, outgoing_.pop_front()) {
    in_flight_bytes_ -= outgoing_.front().record.size();
    backlog_ -= outgoing_.front().record.size() + record_overhead;
  }
  in_flight_ -= more;
  acknowledged_ += more;
}

void Link::store(std::uint32_t number, ByteSpan record) {
  const auto ahead = static_cast<std::int32_t>(number - popped_);
  if (record.empty() || ahead < 0 || incoming_.contains(popped_ + ahead)) return;
  incoming_bytes_ += record.size();
  if (std::cmp_greater_equal(ahead, window_records) || record.size() > max_record_bytes ||
      incoming_bytes_ > window_bytes + max_record_bytes)
    throw Violation("too much was sent out of order");
  incoming_.emplace(popped_ + ahead, Bytes(record.begin(), record.end()));
}

std::optional<Bytes> Link::pop() {
  if (incoming_.empty() || incoming_.begin()->first != popped_) return std::nullopt;
  Bytes record = std::move(incoming_.extract(incoming_.begin()).mapped());
  incoming_bytes_ -= record.size();
  ++popped_;
  return record;
}

}  // namespace tw::net::detail
