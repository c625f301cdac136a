# A libFuzzer target for each NAME_fuzzer.cpp here. Built by clang++ with -fsanitize=fuzzer-no-link, as `run` does,
# they are guided by coverage; in any other build they replay the files that they are given.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
add_custom_target(reader_fuzzers)
string(REPLACE fuzzer_no_main fuzzer libfuzzer_with_main ${LIBFUZZER_NO_MAIN})
foreach(source ${fuzzers})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE hbx::traces ${libfuzzer_with_main})
  add_dependencies(reader_fuzzers ${name})
endforeach()
