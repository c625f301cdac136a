// Stages for Space Invaders: things to shoot at, from solid bunkers to lone pixels.
#include <algorithm>

#include "model/case.hpp"
#include "model/games/invaders/state.hpp"
#include "model/random.hpp"

namespace hbx::invaders {
namespace {

Box any_box(Random& random, int most_width, int most_height) {
  const int width = random.between(1, most_width);
  const int height = random.between(1, most_height);
  return {random.between(1 - width, field.width - 1), random.between(1 - height, field.height - 1), width,
          height};
}

void add_bunker(Stage& stage, Random& random) {
  const Box box = any_box(random, 40, 20);
  stage.fill(box, Stage::solid);
  stage.fill({box.x + box.width / 3, box.y + box.height * 2 / 3, box.width / 3, box.height / 3 + 1},
             Stage::empty);
}

void add_dust(Stage& stage, Random& random) {
  const Box box = any_box(random, field.width, field.height);
  const int sparseness = 2 << random.below(6);
  for (int count = box.width * box.height / sparseness; count >= 0; --count) {
    stage.set(box.x + random.below(box.width), box.y + random.below(box.height), Stage::solid);
  }
}

void add_line(Stage& stage, Random& random) {
  const Box box = any_box(random, field.width, field.height);
  const int rise = random.between(-4, 4);  // in 4 px across
  for (int n = 0; n < box.width; ++n) stage.set(box.x + n, std::max(box.y, 0) + n * rise / 4, Stage::solid);
}

}  // namespace

void invent_case(Case& setup, Random& random) {
  setup.stage = Stage(1, field.x, field.y, field.width, field.height);
  for (int things = random.between(1, 12); things > 0; --things) {
    switch (random.below(3)) {
      case 0: add_bunker(setup.stage, random); break;
      case 1: add_dust(setup.stage, random); break;
      default: add_line(setup.stage, random); break;
    }
  }
  constexpr State idle;
  setup.set("x", idle.x);
  setup.set("y", idle.y);
  setup.set("cx", random.between(cannon_least_x, cannon_most_x));
}

}  // namespace hbx::invaders
