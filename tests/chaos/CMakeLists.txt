tickwork_program(tickwork-chaos SOURCES main.cpp storm.cpp LINK tickwork_scenes tickwork_render_internals)
target_include_directories(tickwork-chaos PRIVATE ${PROJECT_SOURCE_DIR}/tests)
tickwork_optimise(0 tickwork-chaos)
tickwork_add_test(chaos tickwork-chaos 1 6 10)
