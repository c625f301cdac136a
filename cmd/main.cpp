#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "cmd/command.hpp"
#include "cmd/common.hpp"

namespace hbx {
namespace {

constexpr const char* footer = R"(Examples:
  hbx diff trace.zst                                 compare a recording with its game's model
  hbx fuzz smb1 --against rom:smb1.nes --time 8h     hunt for differences from the real game
  hbx fuzz sonic1 --subject exec:./my-engine --against model:sonic1
  hbx minimize long.zst --against model:sonic2 -o short.zst

A SOURCE is model:ID, rom:FILE, mame:FILE or exec:COMMAND.
Exit status: 0 same, 1 different (or findings), 2 trouble. 'hbx COMMAND --help' has more examples.)";

void declare(CLI::App& app, const Option& option) {
  const bool positional = !option.names.starts_with('-');
  std::visit(
      [&]<class Value>(Value* target) {
        if constexpr (std::is_same_v<Value, bool>) {
          app.add_flag(option.names, *target, option.help);
        } else {
          CLI::Option* added = app.add_option(option.names, *target, option.help);
          added->type_name(option.value_name)->required(option.required);
          if (!positional && std::is_same_v<Value, std::vector<std::string>>)
            added->delimiter(',')->allow_extra_args(false);
        }
      },
      option.target);
}

int run(int argc, char** argv) {
  CLI::App app("hbx: a trace differ and fuzzer for platformer physics", "hbx");
  app.set_version_flag("--version", "hbx " HBX_VERSION);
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
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit becomes a failed write, which is reported
  try {
    const int status = hbx::run(argc, argv);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    hbx::complain(std::string("cannot write to standard output: ") + std::strerror(errno));
  } catch (const std::exception& error) {
    hbx::complain(error.what());
  }
  return hbx::exit_trouble;
}
