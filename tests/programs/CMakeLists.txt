tickwork_test(model OPTIMISED LINK tickwork::sim SOURCES
  comparison.cpp
  driver.cpp
  inspector_checks.cpp
  model_engine.cpp
  model_setup.cpp
  model_timeline.cpp
  model_world.cpp
  programs_test.cpp
  tickwork_setup.cpp)

if(TICKWORK_SANITIZE)
  # So few programs take less time to run than to optimise.
  tickwork_optimise(0 model_tests)
  set(programs 12)
else()
  # The systems are built as an app's would be. The rest need only be quick enough.
  tickwork_optimise(1 model_tests)
  tickwork_optimise(2 SOURCES tickwork_setup.cpp)
  set(programs 120)
endif()
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(programs 30)
endif()
set_property(TEST model APPEND PROPERTY ENVIRONMENT "RC_PARAMS=seed=1 max_success=${programs}")
