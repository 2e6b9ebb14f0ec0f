# Builds the library with cargo, and installs it with its header and its pkg-config and CMake files.
cmake_minimum_required(VERSION 3.20)
file(STRINGS ../../Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(craftdex VERSION ${version} LANGUAGES C)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CARGO_PROFILE release CACHE STRING "The cargo profile")
set(CARGO_TARGET_DIR "${PROJECT_SOURCE_DIR}/../../target" CACHE PATH "Where cargo builds")
string(REPLACE dev debug profile_folder ${CARGO_PROFILE})
set(built "${CARGO_TARGET_DIR}/${profile_folder}")
set(shared_library ${CMAKE_SHARED_LIBRARY_PREFIX}craftdex_c${CMAKE_SHARED_LIBRARY_SUFFIX})
set(static_library ${CMAKE_STATIC_LIBRARY_PREFIX}craftdex_c${CMAKE_STATIC_LIBRARY_SUFFIX})

add_custom_target(cargo ALL
  COMMAND cargo build --locked --package craftdex-c --profile ${CARGO_PROFILE}
          --target-dir "${CARGO_TARGET_DIR}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/craftdex)
configure_package_config_file(craftdex-config.cmake.in craftdex-config.cmake
  INSTALL_DESTINATION ${config_folder}
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(craftdex-config-version.cmake COMPATIBILITY SameMajorVersion)
file(RELATIVE_PATH headers_from_libraries
  "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(craftdex.pc.in craftdex.pc @ONLY)

install(FILES include/craftdex.h TYPE INCLUDE)
install(FILES "${built}/${shared_library}" "${built}/${static_library}" TYPE LIB)
install(FILES "${PROJECT_BINARY_DIR}/craftdex.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES "${PROJECT_BINARY_DIR}/craftdex-config.cmake"
              "${PROJECT_BINARY_DIR}/craftdex-config-version.cmake"
        DESTINATION ${config_folder})
