# The tests and the fuzzer link this too.
tickwork_app_library(tickwork_file_tools diff.cpp dump_json.cpp dump_text.cpp stored_file.cpp stored_values.cpp
  value_diff.cpp)
target_link_libraries(tickwork_file_tools PUBLIC tickwork_sim_internals)
tickwork_use(tickwork_file_tools PRIVATE json)

tickwork_program(tickwork-inspect SOURCES main.cpp LINK tickwork_common tickwork_file_tools USE cli11)
# Nothing here is on a hot path, and CLI11 takes long to optimise.
tickwork_optimise(0 tickwork-inspect)
