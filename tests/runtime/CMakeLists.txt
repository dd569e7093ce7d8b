tickwork_test(runtime LINK tickwork::runtime SOURCES
  jobs_test.cpp
  loop_test.cpp
  queues_test.cpp
  smoothness_test.cpp
  snapshot_test.cpp
  task_graph_test.cpp
  triple_buffer_test.cpp)
