// The platformer among OpenSNES's examples (examples/games/likemario). Speeds are in 1/256 px per frame.
#include <algorithm>

#include "model/registry.hpp"

namespace hbx::opensnes::likemario {
namespace {

constexpr int size = 16;
constexpr int acceleration = 0x38;
constexpr int top_speed = 0x140;
constexpr int jump_speed = -0x394;
constexpr int high_jump_speed = -0x594;
constexpr int gravity = 0x30;
constexpr int fall_limit = 0x400;
constexpr int pit_below = 240;

// Test points, from the top left of the sprite.
constexpr Point head{"head", 8, -1};
constexpr Point left_foot{"left foot", 2, size};
constexpr Point right_foot{"right foot", 13, size};
constexpr Point left_side{"left side", 0, 8};
constexpr Point right_side{"right side", size - 1, 8};

enum class Action : u8 { stand, walk, jump, fall };

struct State {
  Fixed<8> x;
  Fixed<8> y;
  Fixed<8, i16> vx;
  Fixed<8, i16> vy;
  Action action = Action::stand;
  bool jump_held = false;

  bool airborne() const { return action >= Action::jump; }
};

enum class Rule : u8 {
  accelerate_left,
  accelerate_right,
  limit_left,
  limit_right,
  friction,
  jump,
  high_jump,
  fall_limit,
  stand,
  land,
  lifted,
  leave_ground,
  head_bump,
  head_bump_early,
  wall_left,
  wall_right,
  edge_right,
};

class Frame {
 public:
  Frame(State& state, Tick& tick) : s(state), tick_(tick) {}

  void play() {
    steer();
    if (tick_.pad.any(Pad::a) && !s.jump_held && !s.airborne()) jump();
    s.jump_held = tick_.pad.any(Pad::a);
    if (s.airborne()) {
      if (s.vy.raw + gravity > fall_limit) tick_.note(Rule::fall_limit);
      s.vy.set(std::min(s.vy.raw + gravity, fall_limit));
    }
    s.x.add(s.vx.raw);
    s.y.add(s.vy.raw);
    s.vy.raw >= 0 ? test_feet() : test_head();
    test_side();
    keep_on_map();
    if (s.action == Action::walk && s.vx.raw == 0) s.action = Action::stand;
    if (s.action == Action::jump && s.vy.raw >= 0) s.action = Action::fall;
  }

 private:
  // Left of the map and above it, everything is solid.
  bool solid(const Point& point) const {
    const int x = s.x.whole() + point.dx;
    const int y = s.y.whole() + point.dy;
    return x < 0 || y < 0 || tick_.stage.at(x, y) != Stage::empty;
  }
  static int tile_edge(int pixel) { return pixel & ~7; }
  static void stop_at(Fixed<8>& position, Fixed<8, i16>& speed, int pixel) {
    position.set(pixel * Fixed<8>::one);
    speed.set(0);
  }

  void steer() {
    const int way = tick_.pad.any(Pad::left) ? -1 : tick_.pad.any(Pad::right) ? 1 : 0;
    if (way == 0) {
      if (s.vx.raw != 0) tick_.note(Rule::friction);
      s.vx.add(-std::clamp<int>(s.vx.raw, -acceleration, acceleration));
      return;
    }
    if (s.action == Action::stand) s.action = Action::walk;
    tick_.note(way < 0 ? Rule::accelerate_left : Rule::accelerate_right);
    s.vx.add(way * acceleration);
    if (way * s.vx.raw > top_speed) {
      tick_.note(way < 0 ? Rule::limit_left : Rule::limit_right);
      s.vx.set(way * top_speed);
    }
  }

  void jump() {
    const bool high = tick_.pad.any(Pad::up);
    tick_.note(high ? Rule::high_jump : Rule::jump);
    s.action = Action::jump;
    s.vy.set(high ? high_jump_speed : jump_speed);
  }

  void test_feet() {
    if (solid(left_foot) || solid(right_foot)) {
      const int floor = tile_edge(s.y.whole());
      const bool was_below = s.y.raw - s.vy.raw >= (floor + 1) * Fixed<8>::one;
      tick_.note(!s.airborne() ? Rule::stand : was_below ? Rule::lifted : Rule::land);
      stop_at(s.y, s.vy, floor);
      if (s.airborne()) s.action = Action::stand;
    } else if (!s.airborne()) {
      tick_.note(Rule::leave_ground);
      s.action = Action::fall;
    }
  }

  void test_head() {
    if (!solid(head)) return;
    const int y = s.y.whole();
    tick_.note(y == tile_edge(y) ? Rule::head_bump_early : Rule::head_bump);
    stop_at(s.y, s.vy, tile_edge(y) + 8);
    s.action = Action::fall;
  }

  void test_side() {
    if (s.vx.raw > 0 && solid(right_side)) {
      tick_.note(Rule::wall_right);
      stop_at(s.x, s.vx, tile_edge(s.x.whole() + right_side.dx) - size);
    } else if (s.vx.raw < 0 && solid(left_side)) {
      tick_.note(Rule::wall_left);
      stop_at(s.x, s.vx, tile_edge(s.x.whole()) + 8);
    }
  }

  // Unlike a tile, an edge leaves him his fraction.
  void keep_on_map() {
    const int last = tick_.stage.area().width - size;
    if (const int x = s.x.whole(); x < 0 || x > last) {
      if (x > last) tick_.note(Rule::edge_right);
      s.x.set_whole(std::min(std::max(x, 0), last));
      s.vx.set(0);
    }
    if (s.y.whole() < 0) {
      s.y.set_whole(0);
      s.vy.set(0);
    }
    if (s.y.whole() > pit_below) tick_.end = "pit";
  }

  State& s;
  Tick& tick_;
};

struct Physics {
  using State = likemario::State;
  State rest(int /*player*/, const Stage& /*stage*/) const { return {}; }
  void step(State& state, Tick& tick) const { Frame(state, tick).play(); }
  std::size_t pose(const State& /*state*/, int /*player*/) const { return 0; }
};

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "left edge of the 16 x 16 sprite, px").range(-16384, 16384);
  table.column("y", s.y, "its top, px").range(-16384, 16384);
  table.column("vx", s.vx, "px per frame").range(-64, 64);
  table.column("vy", s.vy, "px per frame").range(-64, 64);
  table.derived(
      "air", [](const State& state) { return state.airborne(); }, "1 in the air");
  table.hidden("action", s.action, "0 stands, 1 walks, 2 jumps, 3 falls").range(0, 3);
  table.hidden("jump_held", s.jump_held, "1 if A was held on the last frame");
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::accelerate_left, "accelerate-left", "speeds up to the left"},
      {Rule::accelerate_right, "accelerate-right", "speeds up to the right"},
      {Rule::limit_left, "limit-left", "meets the speed limit, going left"},
      {Rule::limit_right, "limit-right", "meets the speed limit, going right"},
      {Rule::friction, "friction", "slows with no direction held"},
      {Rule::jump, "jump", "jumps"},
      {Rule::high_jump, "high-jump", "jumps with Up held"},
      {Rule::fall_limit, "fall-limit", "falls at the limit of 4 px per frame"},
      {Rule::stand, "stand", "the floor holds"},
      {Rule::land, "land", "lands"},
      {Rule::lifted, "lifted", "a foot that enters a tile from the side lifts him onto it"},
      {Rule::leave_ground, "leave-ground", "walks off a ledge"},
      {Rule::head_bump, "head-bump", "a ceiling stops his rise"},
      {Rule::head_bump_early, "head-bump-early", "a ceiling that he only just touches throws him 8 px down"},
      {Rule::wall_left, "wall-left", "a wall on the left stops him"},
      {Rule::wall_right, "wall-right", "a wall on the right stops him"},
      {Rule::edge_right, "edge-right", "the map's right edge stops him"},
  };
}

Game game() {
  return {
      .id = "opensnes-likemario",
      .title = "OpenSNES example: likemario (SNES)",
      .geometry = "opensnes-likemario",
      .buttons = Pad::of("UDLRABXY"),
      .jump_buttons = Pad::a,
      .moveset = {.jump = Pad::a},
      // The game keeps him on the map by itself, and ends the run in a pit.
      .arena = {.tile = 8,
                .columns = 128,
                .rows = 30,
                .margins = {.right = size - 1, .bottom = -8},
                .body = {0, 0, size, size},
                .start_step = 1.0 / 256,
                .jump_height = 80},
      .fields = fields(),
      .rules = rules(),
      .poses = {{"any", {"centre", 8, 8}, {head, left_foot, right_foot, left_side, right_side}}},
      .evidence = {"the real game (Snes9x 2010)", 1'000'000},
      .model = make_model(Physics{}),
  };
}

}  // namespace
}  // namespace hbx::opensnes::likemario

hbx::Game hbx::games::opensnes_likemario() { return opensnes::likemario::game(); }
