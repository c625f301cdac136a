#include "tests/support/shell.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "traces/report/style.hpp"

namespace hbx::test {

std::string source_path(const std::string& relative) { return HBX_SOURCE_DIR "/" + relative; }
std::string build_path(const std::string& relative) { return HBX_BUILD_DIR "/" + relative; }

std::string file_text(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

Outcome ShellTest::sh(const std::string& script) const {
  const std::string command =
      "cd " + shell_word(folder.path()) + " && export SOURCE=" + shell_word(HBX_SOURCE_DIR) +
      " BUILD=" + shell_word(HBX_BUILD_DIR) + " && PATH=\"$BUILD:$PATH\" bash -o pipefail -c " +
      shell_word(script) + " </dev/null >.out 2>.err";
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(".out"), read(".err")};
}

void ShellTest::write(const std::string& name, const std::string& text) const {
  std::ofstream(folder / name, std::ios::binary) << text;
}

testing::AssertionResult has(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos)
    return testing::AssertionSuccess() << "found '" << part << "' in:\n" << text;
  return testing::AssertionFailure() << "no '" << part << "' in:\n" << text;
}

testing::AssertionResult exits(const Outcome& outcome, int status) {
  // A sanitizer's report also exits with 1, which must not pass for a difference.
  const bool sanitizer = outcome.err.find("Sanitizer") != std::string::npos ||
                         outcome.err.find("runtime error:") != std::string::npos;
  if (outcome.status == status && !sanitizer) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "exit status " << outcome.status << ", not " << status << "\n"
                                     << outcome.out << outcome.err;
}

}  // namespace hbx::test
