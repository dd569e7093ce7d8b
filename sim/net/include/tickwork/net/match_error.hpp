#pragma once

#include <cstdint>
#include <string>

#include <tickwork/runtime/error.hpp>

namespace tw::net {

/// Thrown when a match cannot begin or go on. The message is for the player, and the cause is for the app.
class MatchError : public Error {
 public:
  /// Packets carry these numbers.
  enum class Cause : std::uint8_t {
    bad_address,    ///< The address cannot be resolved or listened on, or the port is in use.
    no_answer,      ///< No host answered in time.
    other_program,  ///< The host has another app, version, set of systems or set of types.
    wrong_password,
    full,       ///< There is no room, or the match is over.
    host_left,  ///< The host left or fell silent, or the connection broke.
    dropped,    ///< This peer exceeded a limit, or another connection took its place.
    desync,
    bad_data,  ///< The host broke the protocol or a limit.
  };

  MatchError(Cause cause, const std::string& message) : Error(message), cause_(cause) {}

  Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

}  // namespace tw::net
