// Mega Man 3, 5 and 6 as the engine sees them: names for their state, their poses and their arena.
#include "model/games/megaman_3_5_6/state_mm3.hpp"
#include "model/games/megaman_3_5_6/state_mm5.hpp"
#include "model/games/megaman_3_5_6/state_mm6.hpp"
#include "model/registry.hpp"

namespace hbx::slide_era {
namespace {

// The columns, and the one hidden field that all three have.
template <class State>
FieldTable<State> common_fields() {
  constexpr std::string_view stances = "0 on the ground, 1 in the air, 2 in a slide";
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "his centre, px");
  table.column("y", s.y, "his centre, px");
  table.column("vx", s.vx, "px moved by this frame, pushes included").output_only();
  table.column("vy", s.vy, "px per frame");
  if constexpr (std::is_same_v<State, mm6::State>) {
    table.derived(
        "state", [](const State& state) { return static_cast<int>(mm6::stance_of(state)); }, stances);
  } else {
    table.column("state", s.stance, stances).range(0, 2);
  }
  table.column("face", s.face, "1 right, -1 left").range(left, right);
  table.hidden("jump_held", s.jump_held, "1 if A was held on the last frame");
  return table;
}

template <class State>
FieldTable<State> animated_fields(std::string_view pictures) {
  FieldTable<State> table = common_fields<State>();
  const State& s = table.state;
  table.hidden("picture", s.picture, pictures).range(0, 16);
  table.hidden("step_clock", s.step_clock, "frames into a step; he waits while it is under 6")
      .range(0, step_frames - 1);
  table.hidden("slide_timer", s.slide_timer, "frames of slide left");
  return table;
}

std::vector<Field> mm3_fields() {
  auto table =
      animated_fields<mm3::State>("1 idle, 4 run, 7 jump, 13 step, 16 slide; 1 more with the gun out");
  const mm3::State& s = table.state;
  table.hidden("gun_timer", s.gun_timer, "frames until he puts the gun away");
  table.hidden("fire_held", s.fire_held, "1 if B was held on the last frame");
  table.hidden("screen_x", s.screen_x, "his centre, px from the screen's left edge")
      .range(0, mm3::screen_width - 1);
  for (std::size_t n = 0; n < s.shots.size(); ++n) {
    const std::string shot = "shot" + std::to_string(n + 1);
    table.hidden(shot, s.shots[n].way, "1 flying right, -1 flying left, 0 not out").range(left, right);
    table.hidden(shot + "_x", s.shots[n].x, "px from the screen's left edge").range(0, mm3::screen_width - 1);
  }
  return table.fields;
}

std::vector<Field> mm5_fields() {
  auto table = animated_fields<mm5::State>("1 idle, 4 run, 7 jump, 13 step, 16 slide");
  table.hidden("last_way", table.state.last_way, "the direction that last counted: 1 right, -1 left, 0 none")
      .range(left, right);
  return table.fields;
}

std::vector<Field> mm6_fields() {
  auto table = common_fields<mm6::State>();
  const mm6::State& s = table.state;
  table.hidden("activity", s.activity, "0 stand, 1 first step, 2 run, 3 air, 4 slide").range(0, 4);
  table.hidden("timer", s.timer, "frames of first step or slide left");
  table.hidden("clock", s.clock, "the frame counter's low bits, which time the crush test")
      .range(0, mm6::clock_frames - 1);
  return table.fields;
}

// With each point's mirror image.
Pose pose(std::string name, std::initializer_list<Points> groups) {
  Pose made{std::move(name), {"centre", 0, 0}, {}};
  for (const Points group : groups) {
    for (const Point& point : group) {
      for (const int dx : {point.dx, -point.dx}) {
        const auto same = [&](const Point& other) { return other.dx == dx && other.dy == point.dy; };
        if (std::ranges::none_of(made.points, same)) made.points.push_back({point.name, dx, point.dy});
      }
    }
  }
  return made;
}

std::vector<Pose> poses(const Outline& upright, const Outline& sliding, Points room_to_slide) {
  return {pose("upright", {upright.floor, upright.ceiling, upright.wall, room_to_slide}),
          pose("sliding", {sliding.floor, sliding.ceiling, sliding.wall})};
}

Pose pose(std::string name, const mm6::Probes& probes, Points more = {}) {
  const std::array singles{probes.middle, probes.waist, probes.high_wall, probes.low_wall, mm6::low_crush};
  return pose(std::move(name), {probes.corners, singles, more});
}

// Within the margins no edge of the room holds the camera, so only tiles act.
Game completed(Game game, int jump_height) {
  game.geometry = "slide-era";
  game.buttons = Pad::of("UDLRAB");
  game.jump_buttons = Pad::a;
  game.moveset = {.jump = Pad::a,
                  .others = {{Pad::b, "shoot"}, {Pad::down, "slide, with A"}},
                  .moves = {{.name = "slide", .script = {{Pad::down, 2}, {Pad::of("DA"), 2}}}}};
  game.evidence = {"the real game (QuickNES)", 1'000'000};
  game.arena = {.columns = 64,
                .rows = 15,
                .margins = {.left = 144, .top = 16, .right = 144, .bottom = 16},
                .body = {-8, -12, 16, 24},
                .start_step = 1.0 / px,
                .jump_height = jump_height};
  return game;
}

Game mega_man_3() {
  Game game;
  game.id = "mm3";
  game.title = "Mega Man 3 (NES)";
  game.fields = mm3_fields();
  game.rules = rules_named({Rule::opposing_cancel, Rule::last_step, Rule::slide_refused, Rule::slide_jump,
                            Rule::slide_cancel, Rule::shoot, Rule::shot_refused, Rule::shot_gone,
                            Rule::holster, Rule::holster_restarts_step, Rule::holster_after_slide,
                            Rule::gun_holds_pose, Rule::camera_lags});
  game.poses = poses(mm3::upright, mm3::sliding, mm3::room_to_slide);
  game.model = mm3::make_physics();
  return completed(std::move(game), 50);
}

Game mega_man_5() {
  Game game;
  game.id = "mm5";
  game.title = "Mega Man 5 (NES)";
  game.fields = mm5_fields();
  game.rules = rules_named({Rule::opposing_cancel, Rule::last_step, Rule::slide_refused, Rule::slide_jump});
  game.poses = poses(mm5::upright, mm5::sliding, mm5::room_to_slide);
  game.model = mm5::make_physics();
  return completed(std::move(game), 52);
}

Game mega_man_6() {
  Game game;
  game.id = "mm6";
  game.title = "Mega Man 6 (NES)";
  game.fields = mm6_fields();
  game.rules = rules_named({Rule::left_wins, Rule::run_on_air, Rule::slide_cancel, Rule::jump_from_air,
                            Rule::corner_floor, Rule::corner_ceiling, Rule::head_wall, Rule::last_wall,
                            Rule::double_move});
  game.poses = {pose("upright", mm6::falling), pose("sliding", mm6::sliding, mm6::headroom),
                pose("rising", mm6::rising)};
  game.model = mm6::make_physics();
  return completed(std::move(game), 51);
}

}  // namespace
}  // namespace hbx::slide_era

hbx::Game hbx::games::mm3() { return slide_era::mega_man_3(); }
hbx::Game hbx::games::mm5() { return slide_era::mega_man_5(); }
hbx::Game hbx::games::mm6() { return slide_era::mega_man_6(); }
