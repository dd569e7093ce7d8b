#pragma once

#include "game.hpp"
#include "host/guest.hpp"
#include "wire/crypto.hpp"

namespace tw::net::detail {

/// Lets in only the peers that have the host's version, app, password and program.
class Door {
 public:
  Door(const Game& game, const std::string& password);

  /// Takes a record from a guest that is not in yet. Returns whether it has passed, and throws a `MatchError`, in words
  /// for the guest, if it never will.
  bool hear(Guest& guest, Kind kind, ByteReader& in) const;

 private:
  void read_hello(Guest& guest, ByteReader& in) const;

  std::string app_;
  std::shared_ptr<const Bytes> program_;
  Digest program_digest_;
  std::optional<PasswordCheck> password_;
};

}  // namespace tw::net::detail
