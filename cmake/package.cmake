# What `cmake --install` and CPack deliver. Each library has a file of targets of its own, so that an app which asks
# for no `render` needs no graphics package.

include(CMakePackageConfigHelpers)

set(tickwork_config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/tickwork")
set(tickwork_components runtime sim)
set(tickwork_depends libtbb-dev libglm-dev libfmt-dev libxxhash-dev libzstd-dev)
if(TICKWORK_NET)
  list(APPEND tickwork_components net)
  list(APPEND tickwork_depends libenet-dev libsodium-dev)
endif()
if(TICKWORK_RENDER)
  list(APPEND tickwork_components render)
  list(APPEND tickwork_depends libglfw3-dev libegl-dev libimgui-dev libstb-dev libfreetype-dev libdraco-dev
    libmeshoptimizer-dev libsodium-dev libspng-dev liburiparser-dev libwayland-dev libx11-dev)
  install(TARGETS tickwork_imgui EXPORT tickwork-render)
endif()

# Shared libraries are found beside what is installed with them.
if(BUILD_SHARED_LIBS)
  set(tickwork_origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
  file(RELATIVE_PATH path "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set(tickwork_origin_to_libraries ${tickwork_origin}/${path})
endif()

install(TARGETS tickwork_precompiled EXPORT tickwork-sim)
foreach(name IN LISTS tickwork_components)
  install(TARGETS tickwork_${name} EXPORT tickwork-${name} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT tickwork-${name} NAMESPACE tickwork:: DESTINATION "${tickwork_config_dir}")
  get_target_property(folder tickwork_${name} SOURCE_DIR)
  install(DIRECTORY ${folder}/include/ TYPE INCLUDE)
  get_target_property(tickwork_${name}_needs tickwork_${name} TICKWORK_NEEDS)
  set_property(TARGET tickwork_${name} APPEND PROPERTY INSTALL_RPATH ${tickwork_origin})
endforeach()
foreach(program tickwork-inspect tickwork-skirmish tickwork-stress)
  if(TARGET ${program})
    install(TARGETS ${program})
    set_property(TARGET ${program} APPEND PROPERTY INSTALL_RPATH ${tickwork_origin_to_libraries})
  endif()
endforeach()

# The manual and the sources that it links to keep the repository's layout, so that its links work.
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY apps/common apps/examples apps/launcher apps/scenes apps/skirmish apps/sound
  DESTINATION "${CMAKE_INSTALL_DOCDIR}/apps")

configure_file(cmake/tickwork-config.cmake.in tickwork-config.cmake @ONLY)
# No release breaks a program that was written for an earlier one.
write_basic_package_version_file(tickwork-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/tickwork-config.cmake" "${PROJECT_BINARY_DIR}/tickwork-config-version.cmake"
  cmake/dependencies.cmake DESTINATION "${tickwork_config_dir}")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Tickwork project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
list(REMOVE_DUPLICATES tickwork_depends)
list(JOIN tickwork_depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
include(CPack)
