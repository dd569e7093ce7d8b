tickwork_test(scenes LINK tickwork_scenes SOURCES scenes_test.cpp)

# A sanitizer brings its own operator new.
if(NOT TICKWORK_SANITIZE)
  tickwork_test(allocation LINK tickwork_scenes SOURCES allocation_test.cpp)
endif()
