#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <span>

#include "cmd/command.hpp"
#include "cmd/common.hpp"
#include "model/error.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr const char* footer = R"(Examples:
  hbx diff trace.zst                                 compare a recording with its game's model
  hbx fuzz smb1 --against rom:smb1.nes --time 8h     hunt for differences from the real game
  hbx fuzz sonic1 --subject exec:./my-engine --against model:sonic1
  hbx minimize long.zst --against model:sonic2 -o short.zst

A SOURCE is model:ID, rom:FILE, mame:FILE, fceux:FILE, cpu:FILE or exec:COMMAND.
Exit status: 0 same, 1 different (or findings), 2 not judged.
'hbx COMMAND --help' has more examples.)";

CLI::Option* add_parsed(CLI::App& app, const Option& option, const Option::Parser& parse) {
  const auto parse_all = [parse](const CLI::results_t& values) {
    for (const std::string& value : values) parse(value);
    return true;
  };
  return app.add_option(option.names, parse_all, option.help)->take_all();
}

void declare(CLI::App& app, const Option& option) {
  const bool positional = !option.names.starts_with('-');
  const auto add = [&]<class Target>(const Target& target) {
    if constexpr (std::is_same_v<Target, bool*>) {
      return app.add_flag(option.names, *target, option.help);
    } else if constexpr (std::is_same_v<Target, Option::Parser>) {
      return add_parsed(app, option, target);
    } else if constexpr (std::is_same_v<Target, std::vector<std::string>*>) {
      if (positional) return app.add_option(option.names, *target, option.help);
      return add_parsed(app, option, [target](const std::string& list) {
        std::ranges::move(list_items(list), std::back_inserter(*target));
      });
    } else {
      return app.add_option(option.names, *target, option.help);
    }
  };
  CLI::Option* added = std::visit(add, option.target);
  if (std::holds_alternative<bool*>(option.target)) return;
  // An unset shell variable must not turn into an option's default.
  const auto refuse_empty = [](const std::string& value) {
    return trimmed(value).empty() ? "the value is empty" : "";
  };
  added->type_name(option.value_name)->required(option.required)->check(refuse_empty);
}

// If a standard stream were left closed, the next file or pipe to be opened would take its place. Each gets a
// stand-in, on which reading the input and writing the output still fail.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDOUT_FILENO ? O_RDONLY : O_WRONLY);
  }
}

// Given `--with=$UNSET a b`, CLI11 would take `a` as the value.
void refuse_bare_equals(std::span<char*> words) {
  for (const std::string_view word : words) {
    if (word == "--") return;
    if (word.starts_with("--") && word.find('=') == word.size() - 1)
      throw Error(fmt::format("{}: the value is empty", word.substr(0, word.size() - 1)));
  }
}

int run(int argc, char** argv) {
  refuse_bare_equals({argv, argv + argc});
  CLI::App app("hbx: a trace differ and fuzzer for platformer physics", "hbx");
  app.set_version_flag("--version", "hbx " HBX_VERSION);
  app.failure_message([](const CLI::App* failed, const CLI::Error& error) {
    return printable_lines(CLI::FailureMessage::simple(failed, error));
  });
  app.require_subcommand(0, 1);
  std::vector<std::pair<CLI::App*, std::unique_ptr<Command>>> all;
  const auto add = [&](std::unique_ptr<Command> command) {
    const Usage usage = command->usage();
    CLI::App* sub = app.add_subcommand(usage.name, usage.summary)->footer("Examples:\n" + usage.examples);
    for (const Option& option : usage.options) declare(*sub, option);
    all.emplace_back(sub, std::move(command));
  };
#define HBX_COMMAND(name) add(commands::name());
#include "cmd/commands.inc"
#undef HBX_COMMAND
  app.footer(footer);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_same : exit_trouble;
  }
  for (const auto& [sub, command] : all) {
    if (sub->parsed()) return command->run();
  }
  fmt::print(stderr, "{}", app.help());
  return exit_trouble;
}

}  // namespace
}  // namespace hbx

int main(int argc, char** argv) {
  hbx::fill_closed_streams();
  std::signal(SIGCHLD, SIG_DFL);  // If this were ignored, no worker could be waited for.
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then becomes a failed write, which is reported.
  try {
    const int status = hbx::run(argc, argv);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    hbx::complain(std::string("cannot write to standard output: ") + std::strerror(errno));
  } catch (const std::exception& error) {
    hbx::complain(error.what());
  }
  return hbx::exit_trouble;
}
