// An emulator that runs as a program of its own, with a Lua script in it that serves hbx's requests. It never
// outlives the process that started it.
#pragma once

#include <fstream>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "model/fixed.hpp"
#include "traces/support/child.hpp"
#include "traces/support/scratch_folder.hpp"

namespace hbx {

// What hbx knows of an emulator's program before it has found it.
struct ProgramKind {
  std::string_view title;     // Its name in lower case is that of the command, and of Debian's package.
  std::string_view variable;  // This environment variable may name the program.
  std::string_view version_option;
};

struct FoundProgram {
  std::string path;
  std::string version;
};

// Looks on PATH and among Debian's games. Throws Error, saying what to install.
FoundProgram find_program(const ProgramKind& kind, Seconds patience);

struct Launch {
  std::string program;
  std::vector<std::string> arguments;
  std::vector<std::pair<const char*, const char*>> environment{};
  // The arguments must load this from the file link.lua. It takes requests on standard input, and answers on
  // the pipe named `replies`.
  std::string script;
};

class ScriptedProcess {
 public:
  // Starts the program in `folder`, and waits until the script is ready. The program then needs the folder no
  // more, and once that is removed it has nowhere to leave files.
  ScriptedProcess(const Launch& launch, const ScratchFolder& folder);

  // Adds one of the script's commands to the next request.
  void queue(char command, u32 first = 0, u32 second = 0, std::span<const u8> bytes = {});
  // Sends the request. `reply` has the size of all that it reads. Throws Trouble if the program has ended.
  void exchange(std::span<u8> reply);

 private:
  bool receive(std::span<u8> reply);
  std::string exit_report();

  std::optional<Child> child_;
  std::ifstream replies_;
  std::ifstream log_;
  std::string request_;
};

}  // namespace hbx
