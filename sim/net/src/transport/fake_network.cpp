#include <deque>
#include <map>
#include <mutex>
#include <set>

#include <tickwork/net/fake_network.hpp>
#include <tickwork/net/match_error.hpp>

namespace tw::net {

/// A peer's end is numbered by its connection, and the host's end is number zero.
struct FakeNetwork::Hub {
  using Kind = TransportEvent::Kind;
  static constexpr Connection host = 0;

  void open_waiting() {
    if (!inboxes.contains(host)) return;
    for (const Connection connection : waiting) {
      for (const Connection end : {host, connection}) inboxes[end].push_back({Kind::opened, connection});
    }
    open.merge(waiting);
  }

  void pass(Connection from, TransportEvent event) {
    if (!open.contains(event.connection) || (from != host && from != event.connection)) return;
    if (event.kind == Kind::closed) open.erase(event.connection);
    inboxes[from == host ? event.connection : host].push_back(std::move(event));
  }

  std::mutex mutex;
  std::map<Connection, std::deque<TransportEvent>> inboxes;
  std::set<Connection> waiting;
  std::set<Connection> open;
  Connection last = host;
};

class FakeNetwork::End final : public Transport {
 public:
  End(std::shared_ptr<Hub> hub, Connection number) : hub_(std::move(hub)), number_(number) {}

  ~End() override {
    const std::scoped_lock lock(hub_->mutex);
    for (const Connection connection : std::set(hub_->open)) hub_->pass(number_, {Hub::Kind::closed, connection});
    hub_->waiting.erase(number_);
    hub_->inboxes.erase(number_);
  }

  std::string address() const override { return "the fake network"; }

  std::optional<TransportEvent> receive(Duration /*now*/) override {
    const std::scoped_lock lock(hub_->mutex);
    std::deque<TransportEvent>& inbox = hub_->inboxes[number_];
    if (inbox.empty()) return std::nullopt;
    TransportEvent event = std::move(inbox.front());
    inbox.pop_front();
    return event;
  }

  void send(Connection connection, std::span<const std::byte> packet, Delivery delivery) override {
    const std::scoped_lock lock(hub_->mutex);
    hub_->pass(number_, {Hub::Kind::packet, connection, {packet.begin(), packet.end()}, delivery});
  }

  void close(Connection connection) override {
    const std::scoped_lock lock(hub_->mutex);
    hub_->pass(number_, {Hub::Kind::closed, connection});
  }

  void flush() override {}
  bool has_fake_time() const override { return true; }

 private:
  std::shared_ptr<Hub> hub_;
  Connection number_;
};

FakeNetwork::FakeNetwork() : hub_(std::make_shared<Hub>()) {}

std::unique_ptr<Transport> FakeNetwork::listen() {
  const std::scoped_lock lock(hub_->mutex);
  if (!hub_->inboxes.try_emplace(Hub::host).second)
    throw MatchError(MatchError::Cause::bad_address, "cannot listen on the fake network: it has a host already");
  hub_->open_waiting();
  return std::make_unique<End>(hub_, Hub::host);
}

std::unique_ptr<Transport> FakeNetwork::connect() {
  const std::scoped_lock lock(hub_->mutex);
  hub_->waiting.insert(++hub_->last);
  hub_->open_waiting();
  return std::make_unique<End>(hub_, hub_->last);
}

}  // namespace tw::net
