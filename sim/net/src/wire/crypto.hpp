// All that libsodium does here. A password is proved by signing the host's challenge with a key made from it.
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

  /// Each is good for one connection.
  Challenge challenge() const { return {salt_, random_digest()}; }

  bool accepts(const Challenge& challenge, const Digest& proof) const;

 private:
  decltype(Challenge::salt) salt_{};
  Digest key_{};
};

Digest proof_of(std::string_view password, const Challenge& challenge);

}  // namespace tw::net::detail
