tickwork_program(tickwork-chaos
  SOURCES assets.cpp checked_simulation.cpp display.cpp game.cpp hud.cpp inspection.cpp live_match.cpp main.cpp
    notice_log.cpp peer.cpp process.cpp reference.cpp simulated_match.cpp solo_game.cpp views.cpp
  LINK tickwork::net tickwork::imgui
  USE fmt)
target_include_directories(tickwork-chaos PRIVATE ${PROJECT_SOURCE_DIR}/tests)
set_target_properties(tickwork-chaos PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
tickwork_optimise(0 tickwork-chaos)
tickwork_add_test(chaos tickwork-chaos 1 6 10)
