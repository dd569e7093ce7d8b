tickwork_library(net
  src/game.cpp
  src/local_player.cpp
  src/match.cpp
  src/host/handshake.cpp
  src/host/host.cpp
  src/host/player_slots.cpp
  src/peer/clock_sync.cpp
  src/peer/desync_report.cpp
  src/peer/peer.cpp
  src/peer/predictor.cpp
  src/transport/enet_filter.cpp
  src/transport/enet_transport.cpp
  src/transport/fake_network.cpp
  src/transport/impaired_transport.cpp
  src/wire/crypto.cpp
  src/wire/link.cpp
  src/wire/link_meter.cpp
  src/wire/protocol.cpp
  src/wire/transfer.cpp)
target_link_libraries(tickwork_net PUBLIC tickwork::sim)
tickwork_use(tickwork_net PRIVATE enet fmt sodium)
if(WIN32)
  target_link_libraries(tickwork_net PRIVATE winmm ws2_32)
endif()
