#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cmd/common.hpp"
#include "model/registry.hpp"
#include "traces/report/lab.hpp"
#include "traces/report/moves_report.hpp"
#include "traces/rigs/identify.hpp"
#include "traces/support/output_file.hpp"

namespace hbx {
namespace {

class Measure final : public Command {
 public:
  Usage usage() override {
    return Usage{"measure",
                 "Measure a game's speeds, jumps and collisions, on any source",
                 "  hbx measure smb1 smw sonic1 celeste\n"
                 "  hbx measure smb1 --on model --on rom:hack.nes --rig smb1\n"
                 "  hbx measure smb1 sonic1 mm2 --html lab.html",
                 {{"GAME", "", &games_, "The games' ids", true},
                  {"--on", "SOURCE", [this](const std::string& name) { sources_.push_back(name); },
                   "Measure this source and not the game's model; repeat it for a column each"},
                  {"--player", "NAME", &player_, "Measure this player, such as big (the game's first)"},
                  {"--json", "", &json_, "Print one object"},
                  {"--csv", "", &csv_, "Print a row per figure"},
                  {"--html", "FILE", &html_, "Write the movement lab: the games side by side"}}}
        .with(source_options(options_));
  }

  ExitStatus run() override {
    if (json_ && csv_) throw Error("give --json or --csv, not both");
    for (const std::string& source : sources_) refuse_overwrite(html_, {file_of_source(source)});
    std::vector<movement::Track> tracks;
    tracks.reserve(games_.size());
    for (const std::string& id : games_) tracks.emplace_back(game_named(id), player_);
    std::vector<movement::Measurements> columns;
    for (const movement::Track& track : tracks) {
      for (const std::string& source : sources_for(track.game()))
        columns.push_back(movement::measure(track, *open_source(source, track.game(), options_)));
    }
    if (!html_.empty()) write_file(html_, movement::lab_page(columns));
    if (html_ == "-") return exit_same;
    fmt::print("{}", json_  ? json_line(movement::moves_json(columns))
                     : csv_ ? movement::moves_csv(columns)
                            : movement::moves_text(columns));
    return exit_same;
  }

 private:
  // A model or a ROM of one of the named games is measured as that game alone. Any other source is measured
  // as each of them, and a game that is left with no source gets its model.
  std::vector<std::string> sources_for(const Game& game) const {
    std::vector<std::string> names;
    for (const std::string& name : sources_) {
      const std::string own = own_game_of(name);
      if (own == game.id || std::ranges::count(games_, own) == 0) names.push_back(name);
    }
    if (names.empty()) names.emplace_back("model");
    return names;
  }

  std::string own_game_of(const std::string& source) const {
    if (source.starts_with("model:")) return source.substr(source.find(':') + 1);
    const std::string file = file_of_source(source);
    return file.empty() ? "" : std::string(identify_rom(file, options_.rig).game);
  }

  std::vector<std::string> games_;
  std::vector<std::string> sources_;
  std::string player_;
  bool json_ = false;
  bool csv_ = false;
  std::string html_;
  SourceOptions options_;
};

}  // namespace

std::unique_ptr<Command> commands::measure() { return std::make_unique<Measure>(); }

}  // namespace hbx
