#pragma once

#include <tickwork/net.hpp>

namespace arena {

/// Records every packet that is sent, as an eavesdropper could.
class Wiretap final : public tw::net::Transport {
 public:
  Wiretap(std::unique_ptr<Transport> inner, std::vector<std::string>& sent) : inner_(std::move(inner)), sent_(sent) {}

  std::string address() const override { return "a tapped line"; }
  std::optional<tw::net::TransportEvent> receive(tw::Duration now) override { return inner_->receive(now); }
  void send(tw::net::Connection connection, std::span<const std::byte> packet, tw::net::Delivery delivery) override {
    sent_.emplace_back(reinterpret_cast<const char*>(packet.data()), packet.size());
    inner_->send(connection, packet, delivery);
  }
  void close(tw::net::Connection connection) override { inner_->close(connection); }
  void flush() override { inner_->flush(); }

 private:
  std::unique_ptr<Transport> inner_;
  std::vector<std::string>& sent_;
};

}  // namespace arena
