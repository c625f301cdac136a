// Runs hbx as a user does: from a shell, in a folder of the test's own.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "traces/support/scratch_folder.hpp"

namespace hbx::test {

std::string source_path(const std::string& relative);
std::string build_path(const std::string& relative);
std::string file_text(const std::string& path);

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

class ShellTest : public testing::Test {
 protected:
  // Runs a bash script in the test's folder. `hbx` is on its path; $SOURCE and $BUILD are those trees.
  Outcome sh(const std::string& script) const;
  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const { return file_text(folder / name); }

  ScratchFolder folder;
};

// ASSERT_TRUE(has(text, part)) shows the whole text when it fails.
testing::AssertionResult has(const std::string& text, const std::string& part);
testing::AssertionResult exits(const Outcome& outcome, int status);

}  // namespace hbx::test
