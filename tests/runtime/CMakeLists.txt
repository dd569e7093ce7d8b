tickwork_test(runtime LINK tickwork::runtime USE json SOURCES
  block_pool_test.cpp
  description_test.cpp
  interleaving_test.cpp
  jobs_test.cpp
  list_test.cpp
  loop_test.cpp
  pose_test.cpp
  queues_test.cpp
  smoothness_test.cpp
  snapshot_test.cpp
  system_test.cpp
  task_graph_test.cpp
  text_test.cpp
  triple_buffer_test.cpp
  type_info_test.cpp)
if(TICKWORK_PROFILER)
  target_sources(runtime_tests PRIVATE profiler_test.cpp)
endif()
