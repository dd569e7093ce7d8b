# scripts/check-platforms builds this for each platform. Its systems are optimised as an app's would be.
tickwork_program(tickwork-probe SOURCES main.cpp numbers.cpp LINK skirmish_rules tickwork_scenes)
target_include_directories(tickwork-probe PRIVATE ${PROJECT_SOURCE_DIR}/tests)

if(WIN32)
  add_library(after_windows_h OBJECT after_windows_h.cpp)
  target_link_libraries(after_windows_h PRIVATE tickwork::net $<TARGET_NAME_IF_EXISTS:tickwork::render>)
  tickwork_configure(after_windows_h)
  tickwork_add_to(tickwork-tests after_windows_h)
endif()
