#include "fuzz/generate/scenes.hpp"

namespace hbx {
namespace {

// These scenes come from the game's own Arena::invent.
class OwnScenes final : public SceneGenerator {
 public:
  bool invent(Case& setup, Random& random) const override {
    setup.game->arena.invent(setup, random);
    return true;
  }
  bool mutate(Case& setup, int /*choice*/, Random& random) const override {
    setup = Case{.game = setup.game, .player = setup.player, .inputs = setup.inputs};
    return invent(setup, random);
  }
  bool accept(Case& setup) const override {
    return setup.game->arena.admits == nullptr || setup.game->arena.admits(setup);
  }
};

}  // namespace

bool is_platform_game(const Game& game) { return game.arena.invent == nullptr; }

std::unique_ptr<SceneGenerator> scene_generator(const Game& game, const GeneratorOptions& options) {
  return is_platform_game(game) ? platform_scenes(game, options) : std::make_unique<OwnScenes>();
}

}  // namespace hbx
