tickwork_test(time LINK tickwork::sim SOURCES
  actions_test.cpp
  due_jobs_test.cpp
  files_test.cpp
  formats_test.cpp
  history_test.cpp
  listener_test.cpp
  patching_test.cpp
  open_replay_test.cpp
  recording_test.cpp
  replica_test.cpp
  rollback_test.cpp
  time_controls_test.cpp
  timer_test.cpp
  type_changes_test.cpp)
if(tickwork_system STREQUAL "linux")
  target_sources(time_tests PRIVATE linux_files_test.cpp)
endif()
target_include_directories(time_tests PRIVATE ${PROJECT_SOURCE_DIR}/sim/src)
target_compile_definitions(time_tests PRIVATE TICKWORK_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

# scripts/fuzz builds this. Elsewhere it is declared only so that lint sees it.
if(NOT TICKWORK_APPS)
  return()
endif()
tickwork_program(file_fuzzer SOURCES file_fuzzer.cpp LINK tickwork_file_tools)
target_include_directories(file_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/sim/src)
target_link_options(file_fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(file_fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)
