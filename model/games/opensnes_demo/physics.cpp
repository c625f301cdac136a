// One frame of OpenSNES's collision example.
#include <bit>

#include "model/games/opensnes_demo/collision.hpp"
#include "model/games/opensnes_demo/state.hpp"

namespace hbx::opensnes::demo {
namespace {

class Frame {
 public:
  Frame(State& state, Tick& tick) : s(state), tick_(tick) {}

  void play() {
    const int dx = way(Pad::right, Pad::left) * speed;
    const int dy = way(Pad::down, Pad::up) * speed;
    if (dx != 0 || dy != 0) move(dx, dy);
    touch_enemies();
  }

 private:
  int way(int winner, int loser) const { return tick_.pad.any(winner) ? 1 : tick_.pad.any(loser) ? -1 : 0; }

  // A move is made whole or not at all, so he may stop 1 px short of a wall.
  bool try_move(int dx, int dy) {
    const Stage& map = tick_.stage;
    const Box to{s.x + dx - map.origin_x(), s.y + dy - map.origin_y(), size, size};
    if (to.x < 0 || to.y < 0 || to.x + size > map.area().width) tick_.note(Rule::map_edge);
    if (corners_meet_tiles(map, to)) return false;
    s.x = static_cast<i16>(s.x + dx);
    s.y = static_cast<i16>(s.y + dy);
    return true;
  }

  // Once he has slid across, the rest of the move would end where the whole of it was blocked.
  void move(int dx, int dy) {
    const bool diagonal = dx != 0 && dy != 0;
    if (try_move(dx, dy)) return tick_.note(diagonal ? Rule::move_diagonally : Rule::move);
    if (diagonal && try_move(dx, 0)) return tick_.note(Rule::slide_across);
    if (diagonal && try_move(0, dy)) return tick_.note(Rule::slide_down);
    tick_.note(Rule::blocked);
  }

  void touch_enemies() {
    s.touch = 0;
    u32 flag = 1;
    for (const Object& enemy : tick_.stage.objects) {
      if (boxes_collide({s.x, s.y, size, size}, enemy.box)) s.touch |= flag;
      flag <<= 1;
    }
    if (s.touch != 0) tick_.note(std::has_single_bit(s.touch) ? Rule::touch : Rule::touch_several);
  }

  State& s;
  Tick& tick_;
};

struct Physics {
  using State = demo::State;
  State rest(int /*player*/, const Stage& /*stage*/) const { return {}; }
  void step(State& state, Tick& tick) const { Frame(state, tick).play(); }
  std::size_t pose(const State& /*state*/, int /*player*/) const { return 0; }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::opensnes::demo
