// A scene is a case's stage and start. Platform games share one generator of scenes, and a game of another
// sort brings its own.
#pragma once

#include <memory>

#include "fuzz/generate/generator.hpp"

namespace hbx {

// A member that returns a bool says whether it succeeded.
class SceneGenerator {
 public:
  static constexpr int mutation_choices = 11;

  virtual ~SceneGenerator() = default;

  virtual bool invent(Case& setup, Random& random) const = 0;
  // Adds what belongs along the player's path, once the case has its script.
  virtual void furnish(Case& /*setup*/, Random& /*random*/) const {}
  // Makes a small change. `choice` is a random number below mutation_choices.
  virtual bool mutate(Case& setup, int choice, Random& random) const = 0;
  // Changes the scene where this player is.
  virtual bool vary(Case& /*setup*/, const Playback& /*player*/, Random& /*random*/) const { return false; }
  // May take a part of the other case's stage.
  virtual bool cross(Case& /*setup*/, const Case& /*other*/, Random& /*random*/) const { return false; }
  // Tidies a changed scene, and says whether it may be played.
  virtual bool accept(Case& setup) const = 0;
  virtual bool could_make(const Case& /*setup*/) const { return true; }
};

std::unique_ptr<SceneGenerator> scene_generator(const Game& game, const GeneratorOptions& options);
std::unique_ptr<SceneGenerator> platform_scenes(const Game& game, const GeneratorOptions& options);

}  // namespace hbx
