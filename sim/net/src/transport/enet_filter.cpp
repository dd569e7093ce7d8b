#include "transport/enet_filter.hpp"

#include <enet/enet.h>
#include <algorithm>

namespace tw::net::detail {
namespace {

/// The largest packet needs half this many fragments at ENet's smallest MTU.
constexpr std::uint32_t max_fragments = 256;

/// Reads one of ENet's structs, with zeros for any bytes that are missing.
template <class T>
T read_as(ByteSpan bytes) {
  T value;
  std::memset(&value, 0, sizeof value);
  std::memcpy(&value, bytes.data(), std::min(sizeof value, bytes.size()));
  return value;
}

}  // namespace

bool is_safe_for_enet(ByteSpan datagram) {
  if (datagram.empty()) return false;
  const int flags = ENET_NET_TO_HOST_16(read_as<ENetProtocolHeader>(datagram).peerID);
  std::size_t at =
      (flags & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0 ? sizeof(ENetProtocolHeader) : sizeof(enet_uint16);
  while (at < datagram.size()) {
    const auto command = read_as<ENetProtocol>(datagram.subspan(at));
    const int kind = command.header.command & ENET_PROTOCOL_COMMAND_MASK;
    if (kind == ENET_PROTOCOL_COMMAND_NONE || kind >= ENET_PROTOCOL_COMMAND_COUNT ||
        kind == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE || kind == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT)
      return false;
    at += enet_protocol_command_size(command.header.command);
    if (kind == ENET_PROTOCOL_COMMAND_SEND_RELIABLE) at += ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
    if (kind == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED) at += ENET_NET_TO_HOST_16(command.sendUnsequenced.dataLength);
    if (kind == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT) {
      if (ENET_NET_TO_HOST_32(command.sendFragment.fragmentCount) > max_fragments) return false;
      at += ENET_NET_TO_HOST_16(command.sendFragment.dataLength);
    }
  }
  return at == datagram.size();
}

}  // namespace tw::net::detail
