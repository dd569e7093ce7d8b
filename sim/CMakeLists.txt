tickwork_library(sim
  src/engine.cpp
  src/input_reader.cpp
  src/replica.cpp
  src/simd.cpp
  src/simulation.cpp
  src/files/byte_sink.cpp
  src/files/entity_reader.cpp
  src/files/excerpt.cpp
  src/files/file_header.cpp
  src/files/frames.cpp
  src/files/limit_warnings.cpp
  src/files/new_file.cpp
  src/files/player.cpp
  src/files/program.cpp
  src/files/recording_length.cpp
  src/files/simulation_files.cpp
  src/files/state_parts.cpp
  src/files/state_reader.cpp
  src/files/state_walk.cpp
  src/files/state_writer.cpp
  src/files/stream_writer.cpp
  src/files/type_table.cpp
  src/files/value_reader.cpp
  src/grid/bucket_sort.cpp
  src/grid/cell_hash.cpp
  src/grid/grid_index.cpp
  src/outputs/background_jobs.cpp
  src/outputs/outputs.cpp
  src/outputs/recorder.cpp
  src/schedule/access.cpp
  src/schedule/chunk_costs.cpp
  src/schedule/chunk_loop.cpp
  src/schedule/command_buffer.cpp
  src/schedule/command_runner.cpp
  src/schedule/event_bus.cpp
  src/schedule/fusion.cpp
  src/schedule/invocation.cpp
  src/schedule/pass.cpp
  src/schedule/provisional_ids.cpp
  src/schedule/schedule.cpp
  src/schedule/system.cpp
  src/schedule/system_profile.cpp
  src/schedule/system_warnings.cpp
  src/time/due_job.cpp
  src/time/history.cpp
  src/time/keyframes.cpp
  src/time/live_input.cpp
  src/time/repeat_check.cpp
  src/time/replay.cpp
  src/time/tick_input.cpp
  src/time/tick_log.cpp
  src/time/timekeeper.cpp
  src/time/timekeeper_inspection.cpp
  src/time/timekeeper_replay.cpp
  src/time/tween.cpp
  src/values/built_in_fields.cpp
  src/values/conversion_match.cpp
  src/values/difference.cpp
  src/values/encoding.cpp
  src/values/field_route.cpp
  src/values/limits.cpp
  src/values/migration.cpp
  src/values/migration_plan.cpp
  src/values/value_text.cpp
  src/world/access_guard.cpp
  src/world/archetypes.cpp
  src/world/auto_despawn.cpp
  src/world/change_finder.cpp
  src/world/children.cpp
  src/world/column.cpp
  src/world/components.cpp
  src/world/correction_smoother.cpp
  src/world/edit_watch.cpp
  src/world/entities.cpp
  src/world/entities_image.cpp
  src/world/entities_tick.cpp
  src/world/entity_index.cpp
  src/world/field_edit.cpp
  src/world/free_id_hasher.cpp
  src/world/free_ids.cpp
  src/world/hierarchy.cpp
  src/world/publisher.cpp
  src/world/reactions.cpp
  src/world/resources.cpp
  src/world/row_log.cpp
  src/world/selection.cpp
  src/world/state_hash.cpp
  src/world/table.cpp
  src/world/type_registration.cpp
  src/world/type_registry.cpp
  src/world/world.cpp
  src/world/world_field.cpp)
if(TICKWORK_INSPECTOR)
  target_sources(tickwork_sim PRIVATE
    src/inspector/breakpoints.cpp
    src/inspector/debugger.cpp
    src/inspector/entity_search.cpp
    src/inspector/field_probe.cpp
    src/inspector/field_rows.cpp
    src/inspector/image_lookup.cpp
    src/inspector/inspector.cpp
    src/inspector/life_probe.cpp
    src/inspector/nan_probe.cpp
    src/inspector/plot.cpp
    src/inspector/resimulation.cpp
    src/inspector/search.cpp
    src/inspector/session.cpp
    src/inspector/system_table.cpp
    src/inspector/world_view.cpp
    src/values/floats.cpp)
endif()
target_link_libraries(tickwork_sim PUBLIC tickwork::runtime)
tickwork_use(tickwork_sim PRIVATE fmt xxhash zstd)
tickwork_add_system_flags(tickwork_sim)
tickwork_keep_unfused(src/time/tween.cpp)

# For tickwork-inspect, which reads files with no program to give them to.
add_library(tickwork_sim_internals INTERFACE)
target_include_directories(tickwork_sim_internals INTERFACE src)
target_link_libraries(tickwork_sim_internals INTERFACE tickwork::sim tickwork_uses::fmt)

# A target that links this as well gets <tickwork/sim.hpp> precompiled, with its own flags.
add_library(tickwork_precompiled INTERFACE)
add_library(tickwork::precompiled ALIAS tickwork_precompiled)
set_target_properties(tickwork_precompiled PROPERTIES EXPORT_NAME precompiled)
target_link_libraries(tickwork_precompiled INTERFACE tickwork::sim)
target_precompile_headers(tickwork_precompiled INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:<tickwork/sim.hpp$<ANGLE-R>>")
