#include <map>

#include <tickwork/net/fake_network.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/sim/random.hpp>

namespace tw::net {
namespace {

Conditions checked(Conditions conditions) {
  const auto is_share = [](double share) { return share >= 0 && share <= 1; };
  const auto is_delay = [](Duration delay) { return delay >= Duration{} && delay <= std::chrono::hours(1); };
  if (!is_share(conditions.loss) || !is_share(conditions.duplication))
    throw Error("a network's loss and duplication must be from 0 to 1");
  if (!is_delay(conditions.delay) || !is_delay(conditions.jitter))
    throw Error("a network's delay and jitter must be from 0 to an hour");
  conditions.partitioned = conditions.partitioned || static_cast<float>(conditions.loss) == 1;
  return conditions;
}

/// Packets on their way in one direction. The opening and the closing of a connection travel as reliable ones do.
class DelayLine {
 public:
  explicit DelayLine(std::uint64_t seed) : random_(seed) {}

  void add(TransportEvent item, Duration now, const Conditions& conditions) {
    const auto happens = [this](double chance) { return random_.chance(static_cast<float>(chance)); };
    const auto arrival = [&] {
      return now + conditions.delay + std::chrono::round<Duration>(conditions.jitter * double{random_.unit()});
    };
    if (item.delivery == Delivery::unreliable) {
      if (conditions.partitioned || happens(conditions.loss)) return;
      if (happens(conditions.duplication)) items_.emplace(arrival(), item);
      items_.emplace(arrival(), std::move(item));
      return;
    }
    const Duration resend = 2 * conditions.delay + conditions.jitter + std::chrono::milliseconds(20);
    Duration due = arrival();
    while (!conditions.partitioned && happens(conditions.loss)) due += resend;
    Duration& last = last_reliable_.try_emplace(item.connection, due).first->second;
    due = last = std::max(last, due);
    if (item.kind == TransportEvent::Kind::closed) last_reliable_.erase(item.connection);
    items_.emplace(due, std::move(item));
  }

  std::optional<TransportEvent> take(Duration now, const Conditions& conditions) {
    if (conditions.partitioned || items_.empty() || items_.begin()->first > now) return std::nullopt;
    return std::move(items_.extract(items_.begin()).mapped());
  }

 private:
  Random random_;
  std::multimap<Duration, TransportEvent> items_;  // By when they arrive.
  std::map<Connection, Duration> last_reliable_;
};

class ImpairedTransport final : public Transport {
 public:
  ImpairedTransport(std::unique_ptr<Transport> inner, std::function<Conditions(Duration)> conditions,
                    std::uint64_t seed)
      : inner_(std::move(inner)), conditions_at_(std::move(conditions)), incoming_(seed), outgoing_(~seed) {}

  ~ImpairedTransport() override { pass_on(Duration::max()); }

  std::string address() const override { return inner_->address(); }

  std::optional<TransportEvent> receive(Duration now) override {
    now_ = now;
    conditions_ = checked(conditions_at_(now));
    while (std::optional<TransportEvent> event = inner_->receive(now))
      incoming_.add(std::move(*event), now, conditions_);
    return incoming_.take(now, conditions_);
  }

  void send(Connection connection, std::span<const std::byte> packet, Delivery delivery) override {
    outgoing_.add({TransportEvent::Kind::packet, connection, {packet.begin(), packet.end()}, delivery}, now_,
                  conditions_);
  }

  void close(Connection connection) override {
    outgoing_.add({TransportEvent::Kind::closed, connection}, now_, conditions_);
  }

  void flush() override { pass_on(now_); }
  bool has_fake_time() const override { return inner_->has_fake_time(); }

 private:
  void pass_on(Duration now) {
    while (const std::optional<TransportEvent> event = outgoing_.take(now, conditions_)) {
      if (event->kind == TransportEvent::Kind::closed) {
        inner_->close(event->connection);
      } else {
        inner_->send(event->connection, event->bytes, event->delivery);
      }
    }
    inner_->flush();
  }

  std::unique_ptr<Transport> inner_;
  std::function<Conditions(Duration)> conditions_at_;
  Duration now_{};
  Conditions conditions_;
  DelayLine incoming_;
  DelayLine outgoing_;
};

}  // namespace

std::unique_ptr<Transport> impair(std::unique_ptr<Transport> transport, Conditions conditions, std::uint64_t seed) {
  return impair(std::move(transport), [fixed = checked(conditions)](Duration) { return fixed; }, seed);
}

std::unique_ptr<Transport> impair(std::unique_ptr<Transport> transport, std::function<Conditions(Duration)> conditions,
                                  std::uint64_t seed) {
  if (!transport || !conditions) throw Error("impair needs a transport and conditions");
  return std::make_unique<ImpairedTransport>(std::move(transport), std::move(conditions), seed);
}

}  // namespace tw::net
