tickwork_library(sim
  src/background_jobs.cpp
  src/engine.cpp
  src/fused_code.cpp
  src/grid_index.cpp
  src/input_reader.cpp
  src/simd.cpp
  src/simulation.cpp
  src/files/catalogue.cpp
  src/files/file_header.cpp
  src/files/frames.cpp
  src/files/new_file.cpp
  src/files/player.cpp
  src/files/recorder.cpp
  src/files/state_reader.cpp
  src/files/state_writer.cpp
  src/schedule/access.cpp
  src/schedule/command_runner.cpp
  src/schedule/invocation.cpp
  src/schedule/outbox.cpp
  src/schedule/schedule.cpp
  src/schedule/system.cpp
  src/time/history.cpp
  src/time/keyframes.cpp
  src/time/repeat_check.cpp
  src/time/timekeeper.cpp
  src/time/tween.cpp
  src/world/column.cpp
  src/world/edit_watch.cpp
  src/world/hierarchy.cpp
  src/world/padding.cpp
  src/world/publisher.cpp
  src/world/resource.cpp
  src/world/selection.cpp
  src/world/state_hash.cpp
  src/world/store.cpp
  src/world/store_image.cpp
  src/world/table.cpp
  src/world/world.cpp)
target_link_libraries(tickwork_sim PUBLIC tickwork::runtime PRIVATE fmt::fmt)
tickwork_link_modules(tickwork_sim libxxhash libzstd)

# Systems are compiled in the app's own files, so these are PUBLIC. None of them changes a result.
target_compile_options(tickwork_sim PUBLIC
  # A fused multiply-add rounds differently, and only some instruction sets have one.
  $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>
  # With no traps and no errno to keep, comparisons and square roots can be vectorised.
  $<$<COMPILE_LANGUAGE:CXX>:-fno-trapping-math -fno-math-errno>
  # At -O2 GCC otherwise vectorises only loops that leave no remainder.
  $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fvect-cost-model=dynamic>)
