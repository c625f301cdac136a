// This defines a subcommand, and how it declares its options. Only main.cpp sees CLI11, which is slow to
// compile.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace hbx {

// These are the exit statuses of diff(1).
enum ExitStatus : int { exit_same = 0, exit_different = 1, exit_trouble = 2 };

struct Option {
  // A parser is called with the value each time that the option is given, and may throw Error.
  using Parser = std::function<void(const std::string&)>;
  using Target =
      std::variant<bool*, int*, double*, std::uint64_t*, std::string*, std::vector<std::string>*, Parser>;

  std::string names;       // "-o,--output", or a bare word for a positional argument
  std::string value_name;  // "FILE"; empty for a flag
  Target target;           // A list that is given as an option is split at commas.
  std::string help;
  bool required = false;
};

using Options = std::vector<Option>;

struct Usage {
  std::string name;
  std::string summary;
  std::string examples;
  Options options;

  Usage& with(const Options& more) {
    options.insert(options.end(), more.begin(), more.end());
    return *this;
  }
};

class Command {
 public:
  virtual ~Command() = default;
  virtual Usage usage() = 0;
  // Runs the subcommand. Throws Error if it cannot go on.
  virtual ExitStatus run() = 0;
};

namespace commands {
#define HBX_COMMAND(name) std::unique_ptr<Command> name();
#include "cmd/commands.inc"
#undef HBX_COMMAND
}  // namespace commands

}  // namespace hbx
