#include <fmt/format.h>

#include "cmd/common.hpp"
#include "model/registry.hpp"
#include "traces/diff/witness.hpp"
#include "traces/format/search.hpp"
#include "traces/report/style.hpp"

namespace hbx {
namespace {

class Rules final : public Command {
 public:
  Usage usage() override {
    return {
        "rules",
        "List a model's named rules, and count the recorded frames that witness each",
        "  hbx rules sonic2\n  hbx rules smb1 corpora/smb1",
        {{"GAME", "", &game_, "A game's id", true}, {"PATH", "", &paths_, "Recordings, or folders of them"}}};
  }

  ExitStatus run() override {
    const Game& game = game_named(game_);
    std::vector<std::string> problems;
    for (const std::string& path : find_traces(paths_, problems)) {
      try {
        const auto trace = open_trace(Lines(path));
        ++(trace->head().setup.game == &game && witnesses_.add(*trace) ? recordings_ : passed_over_);
      } catch (const Error& error) {
        problems.emplace_back(error.what());
      }
    }
    print(game);
    for (const std::string& problem : problems) complain(problem);
    return problems.empty() ? exit_same : exit_trouble;
  }

 private:
  void print(const Game& game) const {
    std::vector<std::vector<std::string>> rows{{"rule", paths_.empty() ? "" : "frames", "meaning"}};
    std::vector<std::string> unwitnessed;
    for (const RuleName& rule : game.rules) {
      rows.push_back({rule.name, paths_.empty() ? "" : with_commas(witnesses_.of(rule)), rule.meaning});
      if (witnesses_.of(rule) == 0) unwitnessed.push_back(rule.name);
    }
    fmt::print("{}", tabulated(rows, "<><"));
    if (paths_.empty()) return;
    fmt::print("\n{}, {}; unwitnessed: {}\n", counted(game.rules.size(), "rule"),
               counted(recordings_, "recording"), unwitnessed.empty() ? "none" : joined(unwitnessed));
    if (passed_over_ > 0) {
      fmt::print("Not counted: {} of another game, of a model or with no source.\n",
                 counted(passed_over_, "trace"));
    }
  }

  std::string game_;
  std::vector<std::string> paths_;
  Witnesses witnesses_;
  std::size_t recordings_ = 0;
  std::size_t passed_over_ = 0;
};

}  // namespace

std::unique_ptr<Command> commands::rules() { return std::make_unique<Rules>(); }

}  // namespace hbx
