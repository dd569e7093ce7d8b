tickwork_program(tickwork-stress
  SOURCES display.cpp file_note.cpp hunt_display.cpp main.cpp models.cpp options.cpp time_controls.cpp
  LINK tickwork_crowd_models tickwork_launcher tickwork_scenes USE json)
# Nothing here is on a hot path, and CLI11 takes long to optimise.
tickwork_optimise(0 tickwork-stress)
