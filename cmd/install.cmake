# This installs everything but the library of models, and describes the Debian package.
install(TARGETS hbx hbx-libfuzzer)
install(FILES cmd/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME hbx)

# These are laid out as in the source tree, so that the manual's paths and links hold.
set(data_folder ${CMAKE_INSTALL_DATADIR}/hbx)
install(DIRECTORY docs DESTINATION ${data_folder} PATTERN __pycache__ EXCLUDE
  PATTERN *.py PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(FILES README.md DESTINATION ${data_folder})
install(DIRECTORY corpora/testcart DESTINATION ${data_folder}/corpora)
# The other games get only a sample of their recordings, because CPack starts a process for each file.
file(GLOB samples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} corpora/*/00[1-5].zst)
foreach(sample ${samples})
  cmake_path(GET sample PARENT_PATH folder)
  install(FILES ${sample} DESTINATION ${data_folder}/${folder})
endforeach()

install(FILES traces/machines/mame_link.lua traces/machines/fceux_link.lua DESTINATION ${data_folder})

if(PROJECT_IS_TOP_LEVEL)
  # dpkg wants this field, and the project names nobody.
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER "none (built from source)" CACHE STRING "The Maintainer field of the .deb")
  set(CPACK_GENERATOR DEB)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_DESCRIPTION "hbx compares a game engine's movement, frame by frame, with exact models of classic
platformers, or with the real games in an emulator. It hunts for inputs on which
they differ, and shrinks those to a few frames. The models are a C++ library too.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libunicorn2)  # It is loaded at run time.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libretro-nestopia, libretro-gambatte, libretro-bsnes-mercury-performance, libretro-genesisplusgx, libretro-snes9x, mame, fceux, bash-completion, python3")
  include(CPack)
endif()
