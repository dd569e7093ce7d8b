#pragma once

#include <cstdint>
#include <string>

#include <tickwork/runtime/error.hpp>

namespace tw::net {

/// Why a match could not begin or go on. The message is for the player, and the cause for the app.
class MatchError : public Error {
 public:
  /// Packets hold these numbers.
  enum class Cause : std::uint8_t {
    bad_address,    ///< It cannot be found or listened on, or the port is in use.
    no_answer,      ///< No host answered in time.
    other_program,  ///< The host has another app, version, set of systems or set of types.
    wrong_password,
    full,       ///< There is no room, or the match is over.
    host_left,  ///< Or fell silent, or the connection broke.
    dropped,    ///< This peer passed a limit, or another connection took its place.
    desync,
    bad_data,  ///< The host broke the protocol or a limit.
  };

  MatchError(Cause cause, const std::string& message) : Error(message), cause_(cause) {}

  Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

}  // namespace tw::net
