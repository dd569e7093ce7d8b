#pragma once

#include "game.hpp"
#include "host/remote_peer.hpp"
#include "wire/crypto.hpp"

namespace tw::net::detail {

/// The host's side of the handshake. It admits only peers that have the host's version, app, password and program.
class Handshake {
 public:
  Handshake(const Game& game, const std::string& password);

  /// Handles a record from a peer that is not admitted yet. Returns whether the handshake is complete. Throws a
  /// `MatchError`, worded for the peer, to refuse it.
  bool handle_record(RemotePeer& peer, Kind kind, ByteReader& in) const;

 private:
  void read_hello(RemotePeer& peer, ByteReader& in) const;

  std::string app_;
  std::shared_ptr<const Bytes> program_;
  Digest program_digest_;
  std::optional<PasswordCheck> password_;
};

}  // namespace tw::net::detail
