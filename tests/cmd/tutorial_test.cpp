// Follows docs/tutorial.md: runs each command on the page, and compares what it prints with the page.
#include <sstream>

#include "tests/support/shell.hpp"

namespace hbx::test {
namespace {

struct Step {
  std::string command;
  std::string shown;
};

std::vector<Step> steps_of(const std::string& page) {
  const std::string installed = "/usr/share/hbx";
  std::vector<Step> steps;
  std::istringstream lines(page);
  bool in_output = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("$ ")) {
      while (line.find(installed) != std::string::npos)
        line.replace(line.find(installed), installed.size(), "\"$SOURCE\"");
      steps.push_back({line.substr(2), ""});
      in_output = true;
    } else if (line == "```") {
      in_output = false;
    } else if (in_output) {
      steps.back().shown += line + '\n';
    }
  }
  return steps;
}

using Tutorial = ShellTest;

TEST_F(Tutorial, FindsMinimisesAndFixesTheExampleEnginesMistake) {
  std::vector<int> fuzz_statuses;
  for (const auto& [command, shown] : steps_of(file_text(source_path("docs/tutorial.md")))) {
    SCOPED_TRACE(command);
    const Outcome outcome = sh(command);
    const bool shows_a_difference =
        has(shown, " differs ") || has(shown, " figures differ") || has(shown, "Next: hbx diff");
    ASSERT_TRUE(exits(outcome, shows_a_difference ? 1 : 0));
    // What a campaign finds depends on libFuzzer's version, so there the exit status alone is compared.
    if (!has(command, " hunt")) {
      EXPECT_EQ(outcome.out, shown);
    }
    if (command.starts_with("hbx fuzz")) fuzz_statuses.push_back(outcome.status);
  }
  EXPECT_EQ(fuzz_statuses, (std::vector{1, 0}));
}

}  // namespace
}  // namespace hbx::test
