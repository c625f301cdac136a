find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(Threads REQUIRED)
pkg_check_modules(packers REQUIRED IMPORTED_TARGET GLOBAL libzstd zlib libzip)
pkg_check_modules(digests REQUIRED IMPORTED_TARGET libmd)
find_path(LIBRETRO_INCLUDE_DIR libretro.h PATH_SUFFIXES libretro-common REQUIRED)
find_path(UNICORN_INCLUDE_DIR unicorn/unicorn.h REQUIRED)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  find_path(XBYAK_INCLUDE_DIR xbyak/xbyak.h REQUIRED)
endif()

hbx_library(traces HEADERS ${tool_headers})
file(GLOB rigs rigs/megaman_*/*.cpp)
set_property(SOURCE ${rigs} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # they use the same names for their addresses
target_include_directories(hbx_traces SYSTEM PRIVATE ${LIBRETRO_INCLUDE_DIR} ${UNICORN_INCLUDE_DIR} ${XBYAK_INCLUDE_DIR})
set_property(SOURCE machines/cores.cpp PROPERTY COMPILE_DEFINITIONS HBX_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")
target_link_libraries(hbx_traces
  PUBLIC hbx::model fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE PkgConfig::packers PkgConfig::digests ${CMAKE_DL_LIBS})

# Each emulator's script becomes a string literal, so that hbx needs no file beside it.
foreach(emulator mame fceux)
  file(READ machines/${emulator}_link.lua script)
  file(CONFIGURE OUTPUT ${emulator}_link.lua.inc CONTENT [[R"lua(@script@)lua"]] @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS machines/${emulator}_link.lua)
  set_property(SOURCE machines/${emulator}_machine.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

# So does the page, with its style and scripts inside it.
set(page_style page.css)
set(page_script run.js stage.js plots.js viewer.js page.js)
foreach(part style script)
  set(${part} "")
  foreach(name IN LISTS page_${part})
    file(READ report/page/${name} text)
    string(APPEND ${part} "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page/${name})
  endforeach()
endforeach()
file(READ report/page/page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT page.html.inc CONTENT [[R"page(@page@)page"]] @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page/page.html)
set_property(SOURCE report/page.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

file(READ report/page/lab.html page)
file(CONFIGURE OUTPUT lab.html.inc CONTENT [[R"page(@page@)page"]] @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page/lab.html)
set_property(SOURCE report/lab.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
