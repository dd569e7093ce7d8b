#include "host/handshake.hpp"

#include <fmt/format.h>

namespace tw::net::detail {

Handshake::Handshake(const Game& game, const std::string& password)
    : app_(sanitise(game.replica.app())),
      program_(std::make_shared<const Bytes>(to_bytes(game.program()))),
      program_digest_(digest_of(*program_)) {
  if (!password.empty()) password_.emplace(password);
}

bool Handshake::handle_record(RemotePeer& peer, Kind kind, ByteReader& in) const {
  if (kind != (peer.stage == RemotePeer::Stage::awaiting_hello ? Kind::hello : Kind::proof))
    throw Violation("it spoke before it was let in");
  if (kind == Kind::hello) read_hello(peer, in);

  if (password_ && kind == Kind::hello) {
    peer.stage = RemotePeer::Stage::awaiting_proof;
    peer.challenge = password_->challenge();
    peer.link.push(record_of(Kind::challenge, peer.challenge));
    return false;
  }
  if (password_ && !password_->accepts(peer.challenge, take_body<Digest>(in)))
    throw MatchError(Cause::wrong_password, "the password is wrong");

  if (peer.hello.program == program_digest_) return true;
  Upload(program_).feed(peer.link);  // Sent so that the peer can name the difference.
  throw MatchError(Cause::other_program, "the host has other systems or types");
}

void Handshake::read_hello(RemotePeer& peer, ByteReader& in) const {
  if (const auto version = in.take<std::uint32_t>(); version != protocol_version) {
    throw MatchError(Cause::other_program, fmt::format("the host's version of Tickwork speaks protocol {}, and not {}",
                                                       protocol_version, version));
  }
  peer.hello = take_body<Hello>(in);
  if (peer.hello.app != app_) {
    throw MatchError(Cause::other_program,
                     fmt::format("the host's app is '{}', and not '{}'", app_, sanitise(peer.hello.app)));
  }
}

}  // namespace tw::net::detail
