#include "model/games/smb/fixtures.hpp"

#include <array>

namespace hbx::smb {
namespace {

// These are values of x mod 16.
constexpr int grab_from = 6;
constexpr int grab_to = 9;

constexpr int vine_top_y = 32;
constexpr int turns_within = 16;  // px from the screen's left edge

constexpr u8 spring_phase_frames = 4;
constexpr u8 last_spring_phase = 4;
constexpr int spring_stride = 2;  // px
constexpr i8 boosted_speed = -12;
constexpr i8 green_boosted_speed = -32;

constexpr int whirlpool_gravity = 0x10;
constexpr int whirlpool_fall_limit = 1;  // px

// The game sets only the low byte of x, so in a page's first column he can come out 256 px too far right.
// It mends that in every second page, from the screen's right edge. Its two tables have entries for facing
// right and left. After Left+Right he faces 0 or 3, and the game reads the bytes beside them.
int place_on_vine(const State& s, const Hold& hold) {
  const std::array<int, 4> offsets{hold.stray_offset, -7, 7, -1};
  constexpr std::array<int, 4> pages{7, -1, 0, 0x18};
  const std::size_t facing = s.facing & both;
  const int right_page = (hold.screen_left + Screen::width - 1) >> 8;
  const int page = hold.column % ring_columns == 0 ? right_page + pages[facing] : s.x.whole() >> 8;
  return page * 256 + static_cast<u8>(hold.column * 16 + offsets[facing]);
}

void run_spring(State& s, Tick& tick, bool fresh_jump) {
  Spring& spring = s.spring;
  if (s.freeze == 0) {
    const int y = s.y.whole();
    s.y.set_whole((y & ~0xFF) | static_cast<u8>(spring.phase <= 2 ? y + spring_stride : y - spring_stride));
    if (spring.phase > 1 && fresh_jump) {
      tick.note(Rule::spring_boost);
      spring.speed = spring.green ? green_boosted_speed : boosted_speed;
    }
    if (spring.phase >= last_spring_phase) {
      tick.note(Rule::spring_launch);
      s.vy.set_whole(spring.speed);
      spring.phase = 0;
    }
  }
  if (spring.phase == 0 || spring.timer > 0) return;
  spring.timer = spring_phase_frames;
  ++spring.phase;
}

}  // namespace

void grab(State& s, Tick& tick, const Hold& hold) {
  const int x = s.x.whole();
  if ((x & 15) < grab_from || (x & 15) > grab_to) return tick.note(Rule::grab_missed);
  tick.note(Rule::grab);
  if (hold.symbol == tile::flagpole) {
    tick.note(Rule::flagpole);
    s.facing = right;
    s.routine = Routine::flagpole;
    if (s.screen.camera) s.screen.locked = true;
  } else if (s.y.whole() < vine_top_y) {
    tick.note(Rule::vine_top);
    s.routine = Routine::vine;
  }
  s.footing = Footing::climb;
  s.vx.set(0);
  if (static_cast<u8>(x - hold.screen_left) < turns_within) {
    tick.note(Rule::grab_at_edge);
    s.facing = left;
  }
  s.x.set_whole(place_on_vine(s, hold));
  if (s.x.whole() - x >= Screen::width / 2) tick.note(Rule::grab_wraps);
}

void run_springs(State& s, Tick& tick, bool fresh_jump) {
  for (int n = 0; n < s.spring.objects && s.spring.phase != 0; ++n) run_spring(s, tick, fresh_jump);
}

// Every zone is a whirlpool, and acts at every height.
void run_whirlpools(State& s, Tick& tick) {
  const int x = s.x.whole();
  const Zone* pool = nullptr;
  for (const Zone& zone : tick.stage.zones()) {
    const bool within = x >= zone.box.x && x < zone.box.x + zone.box.width;
    if (within && (pool == nullptr || zone.value > pool->value)) pool = &zone;
  }
  s.whirling = pool != nullptr && s.freeze == 0;
  if (!s.whirling) return;
  if (s.odd_frame) {
    const bool past_middle = x > pool->box.x + (pool->box.width - 1) / 2;
    const bool free = past_middle || (s.open_sides & right) != 0;
    tick.note(past_middle ? Rule::whirlpool_left : free ? Rule::whirlpool_right : Rule::whirlpool_at_wall);
    if (free) s.x.add_whole(past_middle ? -1 : 1);
  }
  if (s.fall(whirlpool_gravity, whirlpool_fall_limit)) tick.note(Rule::whirlpool_limit);
}

}  // namespace hbx::smb
