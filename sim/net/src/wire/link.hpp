// A stream of records that arrive once, in order and seldom late.
//
// A reliable channel repairs a loss a round trip later, which would cost a stall or a deep rollback. So a small record
// is sent redundantly in several consecutive unreliable datagrams, and a loss costs one tick. The reliable channel
// takes large records, and those that are still unacknowledged a round trip after their last copy. docs/architecture.md
// has the layout.
#pragma once

#include <deque>
#include <map>

#include <tickwork/net/transport.hpp>
#include <tickwork/runtime/network_status.hpp>

#include "wire/bytes.hpp"
#include "wire/link_meter.hpp"

namespace tw::net::detail {

/// One end of a connection.
class Link {
 public:
  static constexpr std::size_t max_record_bytes = max_reliable_bytes - 16;

  /// The send window. No more than this is in flight, so no more can be waiting for an earlier record at the other end.
  static constexpr std::size_t window_records = 4096;
  static constexpr std::size_t window_bytes = std::size_t{512} * 1024;

  /// Each record goes out in up to `copies` datagrams. The bytes are counted in `traffic`.
  Link(Transport& transport, Connection connection, int copies, NetworkStatus& traffic, Duration now)
      : transport_(transport), connection_(connection), copies_(copies), traffic_(traffic), last_received_(now) {}

  /// Queues a record, which must not be empty.
  void push(Bytes record);

  /// Sends what is due: new records, redundant copies, and a periodic heartbeat.
  void flush(Duration now);

  /// Sends all that fits in the window and then `last`, unless that is empty, and closes the connection.
  void close(Duration now, const Bytes& last = {});

  /// Throws a `Violation` if the packet is not one that this class would send.
  void receive(ByteSpan packet, Duration now);

  /// The next record, if it has arrived.
  std::optional<Bytes> pop();

  /// The memory of the records that are not yet acknowledged.
  std::size_t backlog() const { return backlog_; }

  Duration silence(Duration now) const { return now - last_received_; }

  /// How long the oldest unacknowledged record has been in flight.
  Duration unacknowledged_for(Duration now) const {
    return in_flight_ == 0 ? Duration{} : now - outgoing_.front().first_sent;
  }

  const LinkMeter& meter() const { return meter_; }

 private:
  struct Outgoing {
    Bytes record;
    Duration first_sent{};
    int datagrams = 0;      // How many datagrams have had a place for it.
    bool carried = false;   // Whether one of those held its bytes.
    bool reliable = false;  // Whether it was sent reliably, and so is sure to arrive.
  };

  bool fill_window(Duration now);
  void send_datagram(Duration now);
  void send_reliably(std::size_t index);
  void send(const Bytes& packet, Delivery delivery);
  void receive_datagram(ByteReader& in, std::uint8_t loss, Duration now);
  void acknowledge(std::uint16_t count);
  void store(std::uint32_t number, ByteSpan record);

  Transport& transport_;
  Connection connection_;
  int copies_;
  NetworkStatus& traffic_;
  LinkMeter meter_;

  std::deque<Outgoing> outgoing_;
  std::uint64_t acknowledged_ = 0;  // Also the number of the first record in `outgoing_`.
  std::size_t in_flight_ = 0;       // How many records at the front of `outgoing_` are in flight.
  std::size_t in_flight_bytes_ = 0;
  std::size_t backlog_ = 0;
  std::optional<Duration> last_datagram_;  // Empty if the next datagram should go at once.

  std::map<std::uint64_t, Bytes> incoming_;  // By number.
  std::uint64_t popped_ = 0;
  std::size_t incoming_bytes_ = 0;
  Duration last_received_;
};

}  // namespace tw::net::detail
