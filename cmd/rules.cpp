#include <fmt/format.h>

#include "cmd/common.hpp"
#include "model/registry.hpp"
#include "traces/diff/witness.hpp"
#include "traces/format/search.hpp"
#include "traces/report/style.hpp"
#include "traces/support/text.hpp"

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
    const FoundFiles found = find_traces(paths_);
    for (const auto& [path, text] : found.left_out) complain(printable(path) + ": left out: " + text);
    for (const auto& [path, text] : found.problems)
      fail(Verdict::not_judged, fmt::format("{}: {}", path, text));
    for (const std::string& path : found.paths) {
      try {
        count(game, path);
      } catch (const Error& error) {
        fail(Verdict::not_judged, error.what());
      }
    }
    print(game);
    return static_cast<ExitStatus>(verdict_);
  }

 private:
  void fail(Verdict verdict, const std::string& message) {
    complain(message);
    verdict_ = std::max(verdict_, verdict);
  }

  void count(const Game& game, const std::string& path) {
    const auto trace = open_trace(Lines(path));
    const std::optional<Comparison> comparison =
        trace->head().setup.game == &game ? witnesses_.add(*trace) : std::nullopt;
    if (!comparison) {
      ++passed_over_;
      return;
    }
    const std::string doubt = comparison->doubt();
    if (doubt.empty()) ++recordings_;
    if (const std::optional<Difference>& first = comparison->first) {
      fail(Verdict::different,
           fmt::format("{}: differs from the model at frame {} in {}, and is no witness {}", printable(path),
                       first->frame, first->channel, doubt.empty() ? "from there on" : "at all"));
    } else if (!doubt.empty()) {
      fail(Verdict::not_judged, printable(path) + ": not judged, and no witness: " + doubt);
    }
  }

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
      fmt::print("Not counted: {} of another game, of a model or an unnamed engine, or with no source.\n",
                 counted(passed_over_, "trace"));
    }
  }

  std::string game_;
  std::vector<std::string> paths_;
  Witnesses witnesses_;
  Verdict verdict_ = Verdict::same;
  std::size_t recordings_ = 0;
  std::size_t passed_over_ = 0;
};

}  // namespace

std::unique_ptr<Command> commands::rules() { return std::make_unique<Rules>(); }

}  // namespace hbx
