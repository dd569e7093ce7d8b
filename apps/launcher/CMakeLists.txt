tickwork_app_library(tickwork_launcher connection.cpp flags.cpp frame_log.cpp launcher.cpp match_flags.cpp report.cpp)
target_link_libraries(tickwork_launcher PUBLIC tickwork_common tickwork::net tickwork::render)
tickwork_use(tickwork_launcher PUBLIC cli11 PRIVATE json)
# Nothing here is on a hot path, and CLI11 takes long to optimise.
tickwork_optimise(0 tickwork_launcher)
