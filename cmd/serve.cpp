#include <iostream>

#include "cmd/command.hpp"
#include "model/registry.hpp"
#include "traces/sources/server.hpp"

namespace hbx {
namespace {

class Serve final : public Command {
 public:
  Usage usage() override {
    return {"serve",
            "Speak the engine protocol for a built-in model, on standard input and output",
            "  hbx serve smb1\n  hbx diff trace.zst --subject 'exec:hbx serve smb1'",
            {{"GAME", "", &game_, "A game's id", true}}};
  }

  ExitStatus run() override {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    serve(game_named(game_), std::cin, std::cout);
    return exit_same;
  }

 private:
  std::string game_;
};

}  // namespace

std::unique_ptr<Command> commands::serve() { return std::make_unique<Serve>(); }

}  // namespace hbx
