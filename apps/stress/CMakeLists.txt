tickwork_program(tickwork-stress
  SOURCES display.cpp file_note.cpp hunt_display.cpp main.cpp match.cpp match_options.cpp models.cpp
    options.cpp report.cpp time_controls.cpp
  LINK tickwork_common tickwork_crowd_models tickwork_scenes USE cli11 json)
# Nothing here is on a hot path, and CLI11 takes long to optimise.
tickwork_optimise(0 tickwork-stress)
