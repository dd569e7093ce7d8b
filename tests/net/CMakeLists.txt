tickwork_test(net LINK tickwork::net USE enet SOURCES
  actions_test.cpp
  alone_test.cpp
  clock_test.cpp
  desync_test.cpp
  handshake_test.cpp
  hostile_test.cpp
  leaving_test.cpp
  link_test.cpp
  loop_test.cpp
  play_test.cpp
  seeded_matches_test.cpp
  transfer_test.cpp
  transport_test.cpp)
target_include_directories(net_tests PRIVATE ${PROJECT_SOURCE_DIR}/sim/net/src)

# scripts/fuzz builds this. Elsewhere it is declared only so that lint sees it.
tickwork_program(net_fuzzer SOURCES net_fuzzer.cpp LINK tickwork::net)
target_include_directories(net_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/sim/net/src)
target_link_options(net_fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(net_fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)
