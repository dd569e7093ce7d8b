tickwork_test(model OPTIMISED LINK tickwork::sim SOURCES
  comparison.cpp
  driver.cpp
  model_engine.cpp
  model_setup.cpp
  model_timeline.cpp
  model_world.cpp
  programs_test.cpp
  questions.cpp
  tickwork_setup.cpp)

if(TICKWORK_SANITIZE)
  # So few programs take less time to run than to optimise.
  target_compile_options(model_tests PRIVATE -O0)
  set_property(TEST model APPEND PROPERTY ENVIRONMENT "RC_PARAMS=seed=1 max_success=12")
else()
  # The systems are built as an app's would be. The rest need only be quick enough.
  target_compile_options(model_tests PRIVATE -O1)
  set_source_files_properties(tickwork_setup.cpp PROPERTIES COMPILE_OPTIONS -O2)
  set_property(TEST model APPEND PROPERTY ENVIRONMENT "RC_PARAMS=seed=1 max_success=120")
endif()
