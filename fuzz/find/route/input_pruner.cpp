#include "fuzz/find/route/input_pruner.hpp"

#include "fuzz/generate/scripts.hpp"
#include "model/playback.hpp"

namespace hbx {
namespace {

// Gives the player's places in a fixed sample of play, in which `button` is pressed in place of any jump
// button.
std::vector<double> places_with(const Case& start, int button) {
  constexpr int runs = 20;
  constexpr std::size_t frames = 120;
  const Game& game = *start.game;
  Random random(1);
  std::vector<double> places;
  for (int run = 0; run < runs; ++run) {
    Playback player(start);
    for (const Pad pad : random_script(game, frames, random)) {
      player.step(pad.without(game.jump_buttons.bits).bits | (pad.any(game.jump_buttons.bits) ? button : 0));
      if (!player.end().empty() || !player.inside()) break;
      places.insert(places.end(), {player.x(), player.y()});
    }
  }
  return places;
}

}  // namespace

std::vector<Pad> distinct_pads(const Case& start, Restrictions restrictions) {
  const Game& game = *start.game;
  const std::vector<double> without_any = places_with(start, 0);
  std::vector<std::vector<double>> effects;  // of the jump buttons that may be used freely
  for (int button = 1; button <= game.jump_buttons.bits; button <<= 1) {
    if (!game.jump_buttons.any(button)) continue;
    std::vector<double> places = places_with(start, button);
    if (places != without_any && std::ranges::count(effects, places) > 0) {
      restrictions.forbidden.emplace_back(button);
    } else if (std::ranges::none_of(restrictions.forbidden, [&](Pad pad) { return pad.any(button); })) {
      effects.push_back(std::move(places));
    }
  }
  return restrictions.pads(game);
}

}  // namespace hbx
