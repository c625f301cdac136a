#include "fuzz/search/witnesses.hpp"

#include "fuzz/minimize/minimize.hpp"
#include "fuzz/search/scout.hpp"
#include "model/playback.hpp"

namespace hbx {
namespace {

constexpr std::uint64_t search_frames = 20'000'000;

// Gives the frame after the first that fires the rule, so that what the rule did has time to show.
std::optional<std::size_t> shows_on(const Case& setup, int rule) {
  const Game& game = *setup.game;
  Playback player(setup);
  if (is_platform_game(game) && !can_stand(game, setup.stage, player.x(), player.y())) return std::nullopt;
  for (std::size_t n = 0; n < setup.inputs.size() && player.end().empty(); ++n) {
    if (!player.step(setup.inputs[n]).has(rule)) continue;
    if (!player.end().empty()) return n + 1;
    return n + 1 < setup.inputs.size() ? std::optional(n + 2) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

std::map<std::string, Case> find_witnesses(const Generator& generator, std::uint64_t seed) {
  const Game& game = generator.game();
  std::map<std::string, Case> found;
  std::optional<Scout> scout;
  for (std::uint64_t frames = 0; frames < search_frames && found.size() < game.rules.size();) {
    if (!scout || scout->spent()) scout.emplace(generator, seed + frames, frames, std::vector<Case>{});
    const std::uint64_t before = scout->frames();
    for (const Scout::Discovery& discovery : scout->advance()) {
      for (const RuleName& rule : game.rules) {
        if (found.contains(rule.name) || !shows_on(discovery.setup, rule.id)) continue;
        found.emplace(rule.name,
                      minimize(discovery.setup, [&](const Case& setup) { return shows_on(setup, rule.id); }));
      }
    }
    frames += scout->frames() - before;
  }
  return found;
}

}  // namespace hbx
