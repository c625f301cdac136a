#include <fmt/format.h>

#include "cmd/command.hpp"
#include "model/error.hpp"
#include "model/registry.hpp"
#include "traces/report/game_sheet.hpp"
#include "traces/report/pose_picture.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

class Games final : public Command {
 public:
  Usage usage() override {
    return {"games",
            "List the games and what each was checked against, or describe some",
            "  hbx games\n"
            "  hbx games smb1                        its buttons, tiles, fields, test points and boxes\n"
            "  hbx games smb1 smw --svg >poses.svg",
            {{"GAME", "", &ids_, "The games' ids"},
             {"--svg", "", &svg_, "Draw their poses on one sheet"},
             {"--json", "", &json_, "Print an object a line per game, with its buttons and poses"}}};
  }

  ExitStatus run() override {
    if (svg_ && json_) throw Error("give --svg or --json, not both");
    fmt::print("{}", ids_.empty() && !svg_ && !json_ ? games_table() : description());
    return exit_same;
  }

 private:
  std::string description() const {
    std::vector<const Game*> games;
    games.reserve(ids_.size());
    for (const std::string& id : ids_) games.push_back(&game_named(id));
    for (const Game& game : all_games()) {
      if (ids_.empty()) games.push_back(&game);
    }
    if (svg_) return pose_sheet(games);
    std::vector<std::string> sheets;
    sheets.reserve(games.size());
    for (const Game* game : games) sheets.push_back(json_ ? game_json(*game) : game_sheet(*game));
    return joined(sheets, json_ ? "" : "\n");
  }

  std::vector<std::string> ids_;
  bool svg_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> commands::games() { return std::make_unique<Games>(); }

}  // namespace hbx
