#include <fmt/format.h>

#include "cmd/command.hpp"
#include "model/registry.hpp"
#include "traces/report/game_sheet.hpp"

namespace hbx {
namespace {

class Games final : public Command {
 public:
  Usage usage() override {
    return {"games",
            "List the games and what each was checked against, or describe one",
            "  hbx games\n  hbx games smb1        its tiles, fields, test points and boxes",
            {{"GAME", "", &game_, "A game's id"}}};
  }

  ExitStatus run() override {
    fmt::print("{}", game_.empty() ? games_table() : game_sheet(game_named(game_)));
    return exit_same;
  }

 private:
  std::string game_;
};

}  // namespace

std::unique_ptr<Command> commands::games() { return std::make_unique<Games>(); }

}  // namespace hbx
