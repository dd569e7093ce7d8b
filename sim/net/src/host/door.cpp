#include "host/door.hpp"

#include <fmt/format.h>

namespace tw::net::detail {

Door::Door(const Game& game, const std::string& password)
    : app_(printable(game.replica.app())),
      program_(std::make_shared<const Bytes>(to_bytes(game.program()))),
      program_digest_(digest_of(*program_)) {
  if (!password.empty()) password_.emplace(password);
}

bool Door::hear(Guest& guest, Kind kind, ByteReader& in) const {
  if (kind != (guest.stage == Guest::Stage::greeting ? Kind::hello : Kind::proof))
    throw Violation("it spoke before it was let in");
  if (kind == Kind::hello) read_hello(guest, in);

  if (password_ && kind == Kind::hello) {
    guest.stage = Guest::Stage::proving;
    guest.challenge = password_->challenge();
    guest.link.push(record_of(Kind::challenge, guest.challenge));
    return false;
  }
  if (password_ && !password_->accepts(guest.challenge, take_body<Digest>(in)))
    throw MatchError(Cause::wrong_password, "the password is wrong");

  if (guest.hello.program == program_digest_) return true;
  Upload(program_).feed(guest.link);  // Sent so that the peer can name the difference.
  throw MatchError(Cause::other_program, "the host has other systems or types");
}

void Door::read_hello(Guest& guest, ByteReader& in) const {
  if (const auto version = in.take<std::uint32_t>(); version != protocol_version) {
    throw MatchError(Cause::other_program, fmt::format("the host's version of Tickwork speaks protocol {}, and not {}",
                                                       protocol_version, version));
  }
  guest.hello = take_body<Hello>(in);
  if (guest.hello.app != app_) {
    throw MatchError(Cause::other_program,
                     fmt::format("the host's app is '{}', and not '{}'", app_, printable(guest.hello.app)));
  }
}

}  // namespace tw::net::detail
