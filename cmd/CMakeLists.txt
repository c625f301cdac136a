find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hbx ${sources})
hbx_warnings(hbx)
hbx_share_headers(hbx ${tool_headers})
set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS HBX_VERSION="${PROJECT_VERSION}")
# GCC 14 refuses a header that was precompiled at another level of optimisation.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(hbx PRIVATE hbx::fuzz CLI11::CLI11)
