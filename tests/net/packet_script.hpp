// Interprets bytes as a conversation with a real host or a real guest, for the fuzzer and for a seeded test.
//
// The first byte says which of the two it is, and whether the handshake is already done. Each step is then a byte for
// the operation, a byte for a length, and that many bytes of data.
#pragma once

#include "net/impostor.hpp"

namespace arena {

enum class Step : std::uint8_t { send_record, send_packet, send_record_and_wait, count };

/// Returns whether the connection survived the script. Throws if the real end fails with anything but a `MatchError`.
inline bool play_script(std::span<const std::uint8_t> script) {
  static const wire::Bytes hello = real_hello();
  static const std::vector<wire::Bytes> welcome = real_welcome();
  if (script.empty()) return true;
  const bool is_host = (script[0] & 1) != 0;
  const bool is_in = (script[0] & 2) != 0;

  Room room;
  room.period = 17ms;
  Impostor impostor(is_host ? room.network.listen() : room.network.connect());
  // A desync's states have nowhere to go.
  Machine& real = room.add({.desync_folder = "/dev/null"});
  is_host ? room.join(real) : room.host(real);
  if (is_in && is_host)
    std::ranges::for_each(welcome, [&](const wire::Bytes& record) { impostor.send_record(record); });
  if (is_in && !is_host) impostor.send_record(hello);
  impostor.run_for(room, room.period);
  if (is_in && !is_host) impostor.send_record(wire::concat(wire::Kind::ready));
  impostor.run_for(room, room.period);

  for (script = script.subspan(1); script.size() >= 2 && !impostor.is_closed;) {
    const auto step = static_cast<Step>(script[0] % static_cast<int>(Step::count));
    const wire::ByteSpan bytes = std::as_bytes(script.subspan(2, std::min<std::size_t>(script[1], script.size() - 2)));
    script = script.subspan(2 + bytes.size());
    if (step == Step::send_packet) {
      impostor.receives = false;  // The answers may no longer fit what its own link has sent.
      impostor.send_packet(bytes);
    } else if (!bytes.empty()) {
      impostor.send_record({bytes.begin(), bytes.end()});
    }
    if (step == Step::send_record_and_wait) impostor.run_for(room, room.period);
  }
  impostor.run_for(room, 3 * room.period);
  if (!is_host && real.over) throw std::logic_error("a guest has ended the host's match");
  return !impostor.is_closed;
}

/// Valid conversations of each kind, to be mutated.
inline const std::vector<std::vector<std::uint8_t>>& seed_scripts() {
  using wire::concat;
  using wire::Kind;
  const auto script = [](std::uint8_t start, const std::vector<wire::Bytes>& records) {
    std::vector bytes{start};
    for (const wire::Bytes& record : records) {
      bytes.insert(bytes.end(),
                   {static_cast<std::uint8_t>(Step::send_record_and_wait), static_cast<std::uint8_t>(record.size())});
      for (const std::byte each : record) bytes.push_back(static_cast<std::uint8_t>(each));
    }
    return bytes;
  };
  const wire::Bytes steer = tw::to_bytes(Steer{1, true});
  const wire::Bytes order = tw::to_bytes(Order{1, {1, 2, 3}});
  const wire::Bytes desync = wire::record_of(Kind::desync, wire::Desync{2, {{"arena::Ship", 1}}});
  static const std::vector scripts{
      script(0, {real_hello(), concat(Kind::ready)}),
      script(1, {wire::record_of(Kind::welcome, wire::Welcome{0, 1}), concat(Kind::tick)}),
      script(1, {concat(Kind::chunk, std::uint64_t{14}, tw::to_bytes(std::vector{tw::ProgramPart{"a", "b"}})),
                 wire::refusal_record(Cause::other_program, "no")}),
      script(2, {concat(wire::kind_of_channel(0), std::uint16_t{3}, steer),
                 concat(wire::kind_of_channel(1), std::uint16_t{4}, order), desync}),
      script(3, {concat(wire::kind_of_channel(0), std::uint8_t{0}, steer),
                 concat(wire::kind_of_channel(1), std::uint8_t{1}, order), concat(Kind::left, std::uint8_t{0}),
                 concat(Kind::tick), concat(Kind::tick, std::uint32_t{1}), concat(Kind::tick), desync})};
  return scripts;
}

}  // namespace arena
