hbx_library(model)
target_compile_features(hbx_model PUBLIC cxx_std_20)
target_include_directories(hbx_model PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
# Integers wrap as the consoles' do, and every float operation rounds by itself.
target_compile_options(hbx_model PRIVATE -fwrapv -ffp-contract=off)
