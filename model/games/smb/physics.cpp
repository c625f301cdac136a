// One frame of Super Mario Bros.: the timers count, the pad moves the player, the screen follows, tiles stop
// him, and then springs, blocks and whirlpools have their turn.
#include <algorithm>
#include <array>
#include <optional>

#include "model/games/smb/collision.hpp"
#include "model/games/smb/motion.hpp"
#include "model/games/smb/screen.hpp"
#include "model/games/smb/state.hpp"

namespace hbx::smb {
namespace {

// These are values of `freeze`, which counts down from 255.
constexpr u8 grows_at = 0xF8;
constexpr u8 grown_at = 0xC4;
constexpr u8 shrinks_at = 0xF0;
constexpr u8 recovered_at = 0xC8;
constexpr u8 flowered_at = 0xC0;

void count_down(u8& timer) { timer = timer > 0 ? timer - 1 : 0; }

void count_time(State& s) {
  s.frame_pairs = (s.frame_pairs + (s.odd_frame ? 1 : 0)) & 0x7F;
  s.odd_frame = !s.odd_frame;
  if (s.freeze > 0 && --s.freeze > 0) [[unlikely]]
    return;
  count_down(s.run_timer);
  count_down(s.stroke_timer);
  count_down(s.climb_timer);
  count_down(s.spring.timer);
  count_down(s.screen.wall_timer);
  count_down(s.blocks.timer);
  if (s.interval-- > 0) [[likely]]
    return;
  s.interval = interval_frames - 1;
  count_down(s.blink_timer);
  count_down(s.blocks.coins_timer);
}

// Plays the frame of a pause, and returns whether the pad and the tiles act all the same. They do while he
// shrinks, although his changing picture holds him in place.
[[gnu::noinline]] bool play_pause(State& s, Tick& tick) {
  const bool hurt = s.routine == Routine::hurt;
  const bool grows = s.routine == Routine::grow;
  if (s.freeze == (hurt ? recovered_at : grows ? grown_at : flowered_at)) {
    s.freeze = 0;
    s.routine = Routine::control;
  } else if (hurt && s.freeze < shrinks_at) {
    return true;
  } else if ((hurt || grows) && s.freeze == (hurt ? shrinks_at : grows_at) && s.morph == 0) {
    tick.note(Rule::size_change);
    s.big = !s.big;
    s.morph = 1;
  }
  tick.note(Rule::frozen);
  return false;
}

// While he blinks he is not drawn on odd frames, so the scroll goes by an older place.
void draw(State& s) {
  if ((s.blink_timer | s.morph) != 0) [[unlikely]] {
    if (s.blink_timer > 0 && s.odd_frame) return;
    if (s.morph > 0 && s.frame_counter() % 4 == 0) s.morph = s.morph < morph_steps ? s.morph + 1 : 0;
  }
  if (s.screen.camera) s.screen.drawn_x = static_cast<u8>(s.x.whole() - s.screen.left);
}

struct Place {
  int x;
  int y;
};

struct Physics {
  using State = smb::State;

  static State rest(int player, const Stage& /*stage*/) {
    State s;
    s.big = is_big(player);
    return s;
  }

  void step(State& __restrict s, Tick& __restrict tick) const {
    if (s.routine >= Routine::pipe) [[unlikely]] {
      tick.end = ending(s.routine);
      return;
    }
    count_time(s);
    s.blocks.changes = 0;
    s.touch = 0;
    Deed deed = Deed::none;
    bool jump_held = s.jump_held;
    std::optional<Place> moved_to;
    if (s.routine == Routine::control || play_pause(s, tick)) [[likely]] {
      const int trailing_left = std::max(0, s.x.whole() - Screen::trail);
      const Controls controls = read_pad(s, tick);
      jump_held = controls.pad.any(Pad::a);
      Motion(s, tick, controls).play();
      follow_with_screen(s, tick, controls.held);
      moved_to = {s.x.whole(), s.y.whole()};
      deed =
          Collision(s, tick, variant, controls.down, s.screen.camera ? s.screen.left : trailing_left).play();
    }
    s.menu_button = false;
    if (s.routine == Routine::axe) [[unlikely]] {
      s.blocks.coin_went = true;
      return;  // The game leaves the rest of the frame undone.
    }
    if (s.spring.phase != 0) [[unlikely]]
      run_springs(s, tick, jump_held && !s.jump_held);
    if (!tick.stage.objects.empty() && moved_to && s.routine == Routine::control) [[unlikely]] {
      s.touch = touched(s, tick, *moved_to);
    }
    draw(s);
    if (deed != Deed::none || !s.blocks.at_rest()) [[unlikely]]
      settle_blocks(s.blocks, tick, deed);
    if (s.water) [[unlikely]]
      run_whirlpools(s, tick);
    s.jump_held = jump_held;
  }

  static std::size_t pose(const State& state, int /*player*/) {
    if (!state.big) return 0;
    return state.crouching ? 2 : state.water ? 3 : 1;
  }

  // Objects see him where the move left him, before tiles push him out.
  [[gnu::noinline]] u32 touched(const State& state, Tick& tick, Place place) const {
    constexpr std::array boxes{small_box, big_box, crouching_box, big_box};
    const Box box = boxes[pose(state, tick.player)].moved(place.x, place.y);
    const int depth = variant.takes_depth_anew ? state.y.whole() : place.y;
    const u32 overlapped = tick.stage.touched_by(box);
    if (state.odd_frame || place.y < variant.highest_touch || depth > variant.lowest_touch) {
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
