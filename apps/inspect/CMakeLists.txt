# The tests and the fuzzer link this too.
tickwork_app_library(tickwork_file_tools diff.cpp dump_json.cpp dump_text.cpp stored_file.cpp stored_values.cpp
  value_diff.cpp)
target_link_libraries(tickwork_file_tools PUBLIC tickwork_sim_internals PRIVATE nlohmann_json::nlohmann_json)

tickwork_program(tickwork-inspect SOURCES main.cpp LINK tickwork_file_tools CLI11::CLI11)
# Nothing here is on a hot path, and CLI11 takes long to optimise.
target_compile_options(tickwork-inspect PRIVATE -O0)
