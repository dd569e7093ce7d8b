tickwork_program(tickwork-chaos SOURCES main.cpp storm.cpp LINK tickwork_scenes tickwork_render_internals)
target_include_directories(tickwork-chaos PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(tickwork-chaos PRIVATE -O0)
tickwork_add_test(chaos tickwork-chaos 1 6 10)
