tickwork_test(inspector LINK tickwork::sim SOURCES
  breakpoints_test.cpp
  edits_test.cpp
  nan_test.cpp
  past_test.cpp
  present_test.cpp
  session_test.cpp)
target_include_directories(inspector_tests PRIVATE ${PROJECT_SOURCE_DIR}/sim/src)
if(TICKWORK_NET)
  target_sources(inspector_tests PRIVATE match_test.cpp)
  target_link_libraries(inspector_tests PRIVATE tickwork::net)
endif()
if(TICKWORK_APPS AND tickwork_has_shell)
  target_sources(inspector_tests PRIVATE files_test.cpp)
  target_link_libraries(inspector_tests PRIVATE tickwork_file_tools)
  tickwork_use(inspector_tests PRIVATE json)
  target_compile_definitions(inspector_tests PRIVATE TICKWORK_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures"
    TICKWORK_BIN="$<TARGET_FILE_DIR:tickwork-inspect>")
  add_dependencies(inspector_tests tickwork-inspect)
endif()
