tickwork_library(runtime
  src/clock.cpp
  src/components_3d.cpp
  src/float_mode.cpp
  src/inspection.cpp
  src/text.cpp
  src/time.cpp
  src/input/action_mapper.cpp
  src/input/actions.cpp
  src/input/bindings.cpp
  src/input/control_names.cpp
  src/jobs/arena.cpp
  src/jobs/jobs.cpp
  src/jobs/task_graph.cpp
  src/jobs/worker_priority.cpp
  src/loop/display_clock.cpp
  src/loop/frame_driver.cpp
  src/loop/frame_pacer.cpp
  src/loop/loop.cpp
  src/loop/loop_requests.cpp
  src/loop/loop_state.cpp
  src/loop/loop_styles.cpp
  src/loop/recent_ticks.cpp
  src/loop/tick_driver.cpp
  src/loop/timeline.cpp
  src/loop/timing_log.cpp
  src/memory/block.cpp
  src/memory/pages.cpp
  src/memory/size_class.cpp
  src/messages/input_queue.cpp
  src/messages/message.cpp
  src/messages/notice_listener.cpp
  src/messages/notice_queue.cpp
  src/profiler/profiler.cpp
  src/profiler/statistics.cpp
  src/profiler/trace.cpp
  src/profiler/zone.cpp
  src/profiler/zone_log.cpp
  src/profiler/zone_reader.cpp
  src/snapshot/locator.cpp
  src/snapshot/pose.cpp
  src/snapshot/snapshot.cpp
  src/snapshot/snapshot_builder.cpp
  src/snapshot/snapshot_pool.cpp
  src/system/${tickwork_system}.cpp
  src/system/cgroups.cpp
  src/types/built_in_descriptions.cpp
  src/types/declaration.cpp
  src/types/description.cpp
  src/types/layout.cpp
  src/types/list.cpp
  src/types/padding.cpp
  src/types/string.cpp
  src/types/type_info.cpp
  src/types/type_name.cpp
  src/types/value_view.cpp
  src/types/values.cpp)
tickwork_use(tickwork_runtime PUBLIC glm threads PRIVATE fmt tbb HEADERS fast_float json)
tickwork_add_language_flags(tickwork_runtime)

if(WIN32)
  target_link_libraries(tickwork_runtime PRIVATE advapi32 ws2_32)
  # Windows's macros would reach the other files of a unit.
  set_source_files_properties(src/system/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(tickwork_runtime PRIVATE src/system/posix.cpp)
endif()
if(NOT TICKWORK_PROFILER)
  target_compile_definitions(tickwork_runtime PUBLIC TICKWORK_NO_PROFILER)
endif()
if(NOT TICKWORK_INSPECTOR)
  target_compile_definitions(tickwork_runtime PUBLIC TICKWORK_NO_INSPECTOR)
endif()

# The simulation calls the functions of pose.hpp, so they must give the same bits everywhere too.
tickwork_keep_unfused(src/snapshot/pose.cpp)

if(TICKWORK_SANITIZE STREQUAL "thread")
  # The packaged oneTBB is not instrumented. See src/jobs/arena.hpp. Whatever -O2 did not inline there would be
  # linked to another file's instrumented copy.
  set_source_files_properties(src/jobs/arena.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=thread;-DTICKWORK_TSAN")
elseif(TICKWORK_SANITIZE)
  # Its flow graph casts a task to its own type before constructing it.
  set_source_files_properties(src/jobs/arena.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
