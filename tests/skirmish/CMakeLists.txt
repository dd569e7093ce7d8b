tickwork_test(skirmish LINK skirmish_rules SOURCES matches_test.cpp rules_test.cpp)
target_compile_definitions(skirmish_tests PRIVATE TICKWORK_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

add_test(NAME skirmish-public-api
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/apps/skirmish -P ${CMAKE_CURRENT_SOURCE_DIR}/public_api.cmake)
