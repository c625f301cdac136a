# A project of somebody else's that uses hbx::model: from the repository HBX_URL if that is set, or else as installed.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(HBX_URL)
  include(FetchContent)
  FetchContent_Declare(hbx GIT_REPOSITORY ${HBX_URL} GIT_TAG main)
  FetchContent_MakeAvailable(hbx)
  # Optional: a faster build.
  target_precompile_headers(hbx_model PRIVATE <algorithm> <cmath> <functional> <memory> <optional> <string> <vector>)
else()
  find_package(hbx 0.1 REQUIRED)
endif()

# Shared, as an emulator's plug-in or a Python module would be.
add_library(search SHARED search.cpp)
target_link_libraries(search PUBLIC hbx::model)

add_executable(route main.cpp)
target_link_libraries(route PRIVATE search)
