// One frame of Super Mario Bros.: the pad moves the player, tiles stop him, and objects are tested.
#include <array>

#include "model/games/smb/collision.hpp"
#include "model/games/smb/motion.hpp"
#include "model/games/smb/state.hpp"

namespace hbx::smb {
namespace {

struct Physics {
  using State = smb::State;

  static State rest(int /*player*/, const Stage& /*stage*/) { return {}; }

  // Objects see him where the move left him, before tiles push him out.
  void step(State& state, Tick& tick) const {
    state.odd_frame = !state.odd_frame;
    Motion(state, tick).play();
    if (!tick.stage.objects.empty()) state.touch = touched(state, tick);
    collide(state, tick);
  }

  static std::size_t pose(const State& state, int player) {
    if (!is_big(player)) return 0;
    return state.crouching ? 2 : 1;
  }

  [[gnu::noinline]] u32 touched(const State& state, Tick& tick) const {
    constexpr std::array boxes{small_box, big_box, crouching_box};
    const int y = state.y.whole();
    const Box box = boxes[pose(state, tick.player)].moved(state.x.whole(), y);
    const u32 overlapped = tick.stage.touched_by(box);
    if (state.odd_frame || y < variant.highest_touch || y > variant.lowest_touch) {
      if (overlapped != 0) tick.note(Rule::touch_untested);
      return 0;
    }
    // The game's boxes have 8 bits: a top edge above the screen comes in again at the bottom.
    const u32 wrapped = box.y < 0 ? tick.stage.touched_by({box.x, box.y + 256, box.width, 1}) : 0;
    if (overlapped != 0) tick.note(Rule::touch);
    if (wrapped != 0) tick.note(Rule::touch_wraps);
    return overlapped | wrapped;
  }

  Variant variant;
};

}  // namespace

std::shared_ptr<const Model> make_physics(const Variant& variant) { return make_model(Physics{variant}); }

}  // namespace hbx::smb
