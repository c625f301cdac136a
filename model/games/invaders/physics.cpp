// One frame of Space Invaders. The screen is the only map there is, so drawing is part of the physics.
#include <array>
#include <span>

#include "model/games/invaders/state.hpp"

namespace hbx::invaders {
namespace {

// The game moves a thing while the beam is on the other half of the screen, in one of two interrupts a frame.
constexpr int far_half_x = 128;

// Rows from the top down. The last row's first pixel is at (x, y).
using Picture = std::span<const std::string_view>;
constexpr std::array<std::string_view, shot_length> shot_picture{"#", "#", "#", "#"};
constexpr std::array<std::string_view, 8> burst_picture{
    "#...#..#",  //
    "..#...#.",  //
    ".######.",  //
    "########",  //
    "########",  //
    ".######.",  //
    "..#..#..",  //
    "#..#...#",
};

class Frame {
 public:
  Frame(State& state, Tick& tick) : s(state), tick_(tick) {}

  void play() {
    move_cannon();
    const bool far = s.x >= far_half_x;
    if (far) take_turn();
    read_trigger();
    if (s.x >= far_half_x) return;
    if (far && s.shot == Shot::bursting) tick_.note(Rule::two_turns);
    take_turn();
    read_trigger();
  }

 private:
  void move_cannon() {
    s.cannon_step = 0;
    if (tick_.pad.any(Pad::right)) {
      if (tick_.pad.any(Pad::left)) tick_.note(Rule::right_wins);
      if (s.cannon_x != cannon_most_x) s.cannon_step = 1;
      tick_.note(s.cannon_step == 0 ? Rule::edge_right : Rule::move_right);
    } else if (tick_.pad.any(Pad::left)) {
      if (s.cannon_x != cannon_least_x) s.cannon_step = -1;
      tick_.note(s.cannon_step == 0 ? Rule::edge_left : Rule::move_left);
    }
    s.cannon_x = static_cast<u8>(s.cannon_x + s.cannon_step);
  }

  void read_trigger() {
    if (s.shot != Shot::none) return;
    const bool held = tick_.pad.any(Pad::a);
    if (held && s.fire_latch) tick_.note(Rule::fire_latched);
    if (held && !s.fire_latch) s.shot = Shot::asked_for;
    s.fire_latch = held;
  }

  void take_turn() {
    switch (s.shot) {
      case Shot::none: break;
      case Shot::asked_for: fire(); break;
      case Shot::flying: fly(); break;
      case Shot::bursting: burst(); break;
    }
  }

  void fire() {
    tick_.note(Rule::fire);
    s.shot = Shot::flying;
    s.x = static_cast<u8>(s.cannon_x + muzzle_dx);
    if (paint(shot_picture, Stage::solid)) tick_.note(Rule::untested_overlap);
  }

  void fly() {
    paint(shot_picture, Stage::empty);
    s.y = static_cast<u8>(s.y - shot_speed);
    const bool hit = paint(shot_picture, Stage::solid);
    if (!hit && s.y > top_y) return tick_.note(Rule::fly);
    tick_.note(hit ? Rule::hit : Rule::miss);
    s.shot = Shot::bursting;
  }

  void burst() {
    --s.burst_timer;
    if (s.burst_timer == burst_turns - 1) {
      tick_.note(Rule::burst);
      paint(shot_picture, Stage::empty);
      s.x = static_cast<u8>(s.x - 3);
      s.y = static_cast<u8>(s.y + 2);
      if (paint(burst_picture, Stage::solid)) tick_.note(Rule::erode);
    } else if (s.burst_timer == 0) {
      tick_.note(Rule::burst_ends);
      paint(burst_picture, Stage::empty);
      constexpr State idle;
      s.x = idle.x;
      s.y = idle.y;
      s.shot = idle.shot;
      s.burst_timer = idle.burst_timer;
    }
  }

  // Lights or darkens the picture's pixels, and says whether any was lit before.
  bool paint(Picture picture, Tile symbol) {
    bool overlap = false;
    int y = s.y - static_cast<int>(picture.size());
    for (const std::string_view row : picture) {
      ++y;
      for (std::size_t n = 0; n < row.size(); ++n) {
        if (row[n] == Stage::solid) overlap |= paint_pixel(s.x + static_cast<int>(n), y, symbol);
      }
    }
    return overlap;
  }

  bool paint_pixel(int x, int y, Tile symbol) {
    Stage& stage = tick_.stage;
    const int column = stage.column_of(x);
    const int row = stage.row_of(y);
    const Tile before = stage.cell(column, row);
    if (before != symbol && stage.has(column, row)) {
      stage.set(column, row, symbol);
      s.pixels.count(x, y, symbol == Stage::solid ? 1 : -1);
    }
    return before == Stage::solid;
  }

  State& s;
  Tick& tick_;
};

struct Physics {
  using State = invaders::State;

  static State rest(int /*player*/, const Stage& stage) {
    State state;
    const std::u16string cells = stage.cells();
    for (auto at = cells.find(Stage::solid); at != std::u16string::npos;
         at = cells.find(Stage::solid, at + 1)) {
      const auto place = static_cast<int>(at);
      state.pixels.count(stage.origin_x() + place % stage.columns(),
                         stage.origin_y() + place / stage.columns(), 1);
    }
    return state;
  }
  static void step(State& state, Tick& tick) { Frame(state, tick).play(); }
  static std::size_t pose(const State& state, int /*player*/) { return state.shot == Shot::flying ? 0 : 1; }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::invaders
