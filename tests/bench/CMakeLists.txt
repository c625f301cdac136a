add_executable(hbx_speed speed/commands.cpp speed/games.cpp speed/timing.cpp)
hbx_warnings(hbx_speed)
target_link_libraries(hbx_speed PRIVATE hbx::fuzz)

add_executable(hbx_screen changes/screen.cpp changes/changed_game.cpp)
hbx_warnings(hbx_screen)
target_link_libraries(hbx_screen PRIVATE hbx::fuzz)

add_executable(hbx_routes routes/main.cpp routes/movies.cpp routes/emulated_search.cpp)
hbx_warnings(hbx_routes)
hbx_share_headers(hbx_routes ${tool_headers})
target_link_libraries(hbx_routes PRIVATE hbx::fuzz)

# faults/measure.py links this with the planted copies of the models, using the list of libraries below.
add_library(hbx_trial OBJECT faults/trial.cpp)
hbx_warnings(hbx_trial)
target_link_libraries(hbx_trial PRIVATE hbx::fuzz)
set(libraries $<TARGET_OBJECTS:hbx_trial> $<TARGET_FILE:hbx_fuzz> $<TARGET_FILE:hbx_traces> $<TARGET_FILE:hbx_model>
  ${LIBFUZZER_NO_MAIN} $<TARGET_LINKER_FILE:fmt::fmt> -lzstd -lz -lxxhash)
list(JOIN libraries "\n" libraries)
file(GENERATE OUTPUT trial-libraries.txt CONTENT "${libraries}\n")
