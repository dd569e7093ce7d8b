#include "wire/crypto.hpp"

#include <sodium.h>

namespace tw::net::detail {
namespace {

static_assert(sizeof(Challenge::salt) == crypto_pwhash_SALTBYTES);
static_assert(sizeof(Digest) == crypto_auth_KEYBYTES);
static_assert(sizeof(Digest) == crypto_auth_BYTES);

void start_sodium() {
  if (sodium_init() < 0) throw Error("libsodium cannot start");
}

Digest key_of(std::string_view password, const decltype(Challenge::salt)& salt) {
  start_sodium();
  Digest key;
  if (crypto_pwhash(key.data(), key.size(), password.data(), password.size(), salt.data(),
                    crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE, crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE,
                    crypto_pwhash_ALG_ARGON2ID13) != 0)
    throw std::bad_alloc();
  return key;
}

}  // namespace

Digest digest_of(ByteSpan bytes) {
  start_sodium();
  Digest digest;
  crypto_generichash(digest.data(), digest.size(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                     nullptr, 0);
  return digest;
}

Digest random_digest() {
  start_sodium();
  Digest digest;
  randombytes_buf(digest.data(), digest.size());
  return digest;
}

PasswordCheck::PasswordCheck(std::string_view password) {
  std::copy_n(random_digest().begin(), salt_.size(), salt_.begin());
  key_ = key_of(password, salt_);
}

bool PasswordCheck::accepts(const Challenge& challenge, const Digest& proof) const {
  return crypto_auth_verify(proof.data(), challenge.nonce.data(), challenge.nonce.size(), key_.data()) == 0;
}

Digest proof_of(std::string_view password, const Challenge& challenge) {
  Digest proof;
  crypto_auth(proof.data(), challenge.nonce.data(), challenge.nonce.size(), key_of(password, challenge.salt).data());
  return proof;
}

}  // namespace tw::net::detail
