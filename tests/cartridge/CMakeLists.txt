# The target `testcart` assembles testcart.nes and testcart-faulty.nes beside hbx.
# This folder can also be configured by itself, without the tests.
cmake_minimum_required(VERSION 3.25)
project(testcart NONE)
set(HBX_CARTRIDGES ${CMAKE_BINARY_DIR} CACHE PATH "Where the test cartridges go")
find_program(CA65 ca65 REQUIRED)
find_program(LD65 ld65 REQUIRED)

function(hbx_cartridge name)
  add_custom_command(OUTPUT ${HBX_CARTRIDGES}/${name}.nes
    COMMAND ${CA65} ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/testcart.s -o ${name}.o
    COMMAND ${LD65} -C ${CMAKE_CURRENT_SOURCE_DIR}/testcart.cfg ${name}.o -o ${HBX_CARTRIDGES}/${name}.nes
    DEPENDS testcart.s player.s enemy.s testcart.cfg
    VERBATIM)
endfunction()

hbx_cartridge(testcart)
hbx_cartridge(testcart-faulty -D FAULTY)
add_custom_target(testcart ALL DEPENDS ${HBX_CARTRIDGES}/testcart.nes ${HBX_CARTRIDGES}/testcart-faulty.nes)
