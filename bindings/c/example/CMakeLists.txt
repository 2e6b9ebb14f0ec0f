cmake_minimum_required(VERSION 3.20)
project(tour C CXX)
find_package(craftdex 2 REQUIRED)

add_executable(tour tour.c)
target_link_libraries(tour craftdex::craftdex)

# The same source as C++, with the static library.
configure_file(tour.c tour.cpp COPYONLY)
add_executable(tour-cpp "${PROJECT_BINARY_DIR}/tour.cpp")
target_link_libraries(tour-cpp craftdex::static)
