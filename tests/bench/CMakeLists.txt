add_executable(hbx_speed speed.cpp)
hbx_warnings(hbx_speed)
target_link_libraries(hbx_speed PRIVATE hbx::fuzz)

add_executable(hbx_screen changes/screen.cpp changes/changed_game.cpp)
hbx_warnings(hbx_screen)
target_link_libraries(hbx_screen PRIVATE hbx::fuzz)
