tickwork_test(sim LINK tickwork::sim SOURCES
  commands_test.cpp
  events_test.cpp
  grid_test.cpp
  hierarchy_test.cpp
  publishing_test.cpp
  schedule_test.cpp
  world_test.cpp)

# These are about what the optimiser makes of our loops, so they are built as an app would be.
tickwork_test(vector OPTIMISED LINK tickwork::sim SOURCES math_test.cpp simd_test.cpp)
