tickwork_test(scenes LINK tickwork_scenes SOURCES scenes_test.cpp)

# A sanitizer brings its own operator new.
if(NOT TICKWORK_SANITIZE)
  tickwork_test(allocation LINK tickwork_scenes SOURCES allocation_test.cpp)
endif()

if(TICKWORK_RENDER)
  tickwork_test(programs LINK glm::glm nlohmann_json::nlohmann_json SOURCES command_line_test.cpp window_test.cpp)
  target_compile_definitions(programs_tests PRIVATE TICKWORK_BIN="$<TARGET_FILE_DIR:tickwork-stress>")
  add_dependencies(programs_tests tickwork-programs)
endif()
