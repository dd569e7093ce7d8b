// All uses of libsodium. A peer proves that it has the password by signing the host's challenge with a key derived from
// it.
#pragma once

#include "wire/protocol.hpp"

namespace tw::net::detail {

Digest digest_of(ByteSpan bytes);
Digest random_digest();

/// A host's password.
class PasswordCheck {
 public:
  /// Slow on purpose, as `proof_of` is: about a tenth of a second, and 64 MiB.
  explicit PasswordCheck(std::string_view password);

  /// Makes a new challenge, to be used for one connection.
  Challenge challenge() const { return {salt_, random_digest()}; }

  bool accepts(const Challenge& challenge, const Digest& proof) const;

 private:
  decltype(Challenge::salt) salt_{};
  Digest key_{};
};

Digest proof_of(std::string_view password, const Challenge& challenge);

}  // namespace tw::net::detail
