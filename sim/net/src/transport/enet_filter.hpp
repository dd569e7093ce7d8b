#pragma once

#include "wire/bytes.hpp"

namespace tw::net::detail {

/// Whether ENet may be given a datagram.
///
/// ENet limits what it keeps for a connection by the size of the payloads. That misses the 128 KiB bitmap of a packet
/// that claims a million fragments, and sequenced unreliable packets that are empty and wait for a reliable one that
/// never comes. Our own transport sends neither.
bool is_safe_for_enet(ByteSpan datagram);

}  // namespace tw::net::detail
