find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(bench)
add_subdirectory(cartridge)
add_subdirectory(fuzzers)

# The tests build consumer/ as a project of its own. This gives the linter its flags.
add_library(hbx_consumer OBJECT EXCLUDE_FROM_ALL consumer/main.cpp consumer/search.cpp)
target_link_libraries(hbx_consumer PRIVATE hbx::model)

add_executable(released_library_example released/library_example.cpp)
target_link_libraries(released_library_example PRIVATE hbx::model)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(hbx_tests ${support} ${tests})
hbx_share_headers(hbx_tests ${tool_headers} <gtest/gtest.h>)
# Tests spend their time in the libraries, and compile twice as fast like this.
target_compile_options(hbx_tests PRIVATE -O0)
set_property(SOURCE support/shell.cpp PROPERTY COMPILE_DEFINITIONS
  HBX_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HBX_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(hbx_tests PRIVATE hbx::fuzz GTest::gmock GTest::gtest_main PkgConfig::packers)
add_dependencies(hbx_tests released_library_example hbx hbx-libfuzzer reader_fuzzers testcart)
gtest_discover_tests(hbx_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
