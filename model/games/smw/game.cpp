// Super Mario World as the engine sees it: names for its state and rules, its poses, tiles and arena.
#include "model/games/smw/state.hpp"
#include "model/registry.hpp"

namespace hbx::smw {
namespace {

void add_slot_fields(FieldTable<State>& table, std::size_t slot) {
  const Bounce& bounce = table.state.bounces.at(slot);
  table.hidden(slot_field(slot, "kind"), bounce.kind, "0 free, 1 a ? block, 2 a turn block").range(0, 2);
  table.hidden(slot_field(slot, "timer"), bounce.timer, "frames of bounce left").range(0, bounce_frames - 1);
  table.hidden(slot_field(slot, "spin"), bounce.spin_timer, "frames until a turn block closes");
  table.hidden(slot_field(slot, "column"), bounce.column, "of the block, in the stage");
  table.hidden(slot_field(slot, "row"), bounce.row, "of the block, in the stage");
}

std::vector<Field> fields() {
  constexpr double top_speed = 63.0 / 16;  // the game's table of jumps ends here
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "left edge of the 16 x 32 sprite cell, px");
  table.column("y", s.y, "top of that cell, px");
  table.column("vx", s.vx, "px per frame; only whole 16ths move him").range(-top_speed, top_speed);
  table.column("vy", s.vy, "px that the next frame moves him");
  table.derived(
      "air", [](const State& state) { return state.airborne(); }, "1 in the air");
  table.column("p", s.meter, "the P-meter, full at 112").range(0, full_meter);
  table.column("touch", s.touch, "a bit for each object that his box touches")
      .output_only()
      .shown_when(Field::Shown::with_objects);
  table.hidden("footing", s.footing, "0 on the ground, 1 rising in a jump, 2 in a sprint jump, 3 falling")
      .range(0, 3);
  table.hidden("slope", s.slope, "under him: 0 none, 1 rising to the right, 2 falling").output_only();
  table.hidden("blocked", s.blocked, "1 right, 2 left, 4 below, 8 above, 16 at his centre").range(0, 31);
  table.hidden("near_floor", s.near_floor, "1 on a floor, or just above a slope");
  table.hidden("ducking", s.ducking, "1 while ducking");
  table.hidden("spinning", s.spinning, "1 in a spin jump");
  table.hidden("sliding", s.sliding, "1 while sliding");
  table.hidden("a_held", s.a_held, "1 if A was held on the last frame");
  table.hidden("b_held", s.b_held, "1 if B was held on the last frame");
  table.hidden("evicted_slot", s.evicted_slot, "the last bounce slot taken from another block")
      .range(0, bounce_slots - 1);
  for (std::size_t slot = 0; slot < bounce_slots; ++slot) add_slot_fields(table, slot);
  table.hidden("cell_changes", s.cell_changes, "a checksum of the cells changed in this frame").output_only();
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::duck, "duck", "Down ducks on the ground, at either size"},
      {Rule::jump_class_0, "jump-class-0", "jumps at under 0.5 px per frame"},
      {Rule::jump_class_1, "jump-class-1", "jumps at under 1 px per frame"},
      {Rule::jump_class_2, "jump-class-2", "jumps at under 1.5 px per frame"},
      {Rule::jump_class_3, "jump-class-3", "jumps at under 2 px per frame"},
      {Rule::jump_class_4, "jump-class-4", "jumps at under 2.5 px per frame"},
      {Rule::jump_class_5, "jump-class-5", "jumps at under 3 px per frame"},
      {Rule::jump_class_6, "jump-class-6", "jumps at 3 px per frame or more"},
      {Rule::spin_jump, "spin-jump", "A gives a lower, spinning jump"},
      {Rule::sprint_jump, "sprint-jump", "jumps with a full P-meter"},
      {Rule::duck_jump, "duck-jump", "jumps while ducking"},
      {Rule::jump_refused, "jump-refused", "cannot jump with his head in a block"},
      {Rule::spin_ends_duck, "spin-ends-duck", "a spin jump stands him up"},
      {Rule::accelerate_left, "accelerate-left", "speeds up to the left"},
      {Rule::accelerate_right, "accelerate-right", "speeds up to the right"},
      {Rule::skid, "skid", "brakes by steering against his travel"},
      {Rule::run_skid, "run-skid", "brakes twice as hard with X or Y held"},
      {Rule::limit_left, "limit-left", "coasts at the speed limit, going left"},
      {Rule::limit_right, "limit-right", "coasts at the speed limit, going right"},
      {Rule::meter_charge, "meter-charge", "running fills the P-meter"},
      {Rule::meter_charge_in_air, "meter-charge-in-air", "it fills during a sprint jump too"},
      {Rule::sprint, "sprint", "a full P-meter raises the speed limit"},
      {Rule::friction, "friction", "slows toward a stop"},
      {Rule::light_gravity, "light-gravity", "a held A or B halves gravity"},
      {Rule::fall_limit, "fall-limit", "fall speed is put back to 4 before gravity"},
      {Rule::stand, "stand", "the floor holds"},
      {Rule::land, "land", "lands"},
      {Rule::leave_ground, "leave-ground", "loses the floor"},
      {Rule::foot_too_deep, "foot-too-deep", "a foot 8 px or more into a block does not land"},
      {Rule::rise_through_floor, "rise-through-floor", "a rising foot passes through a floor"},
      {Rule::head_bump, "head-bump", "a block moves his head down, in the air"},
      {Rule::low_roof, "low-roof", "stands with his head in a block's lower 7 rows"},
      {Rule::roof_ejects, "roof-ejects", "standing with his head deeper in a block sends him left"},
      {Rule::roof_stops_rise, "roof-stops-rise", "last frame's roof cancels a rise that began after it"},
      {Rule::wall_flush, "wall-flush", "rests against a wall, which does not yet push"},
      {Rule::wall_push_left, "wall-push-left", "a wall pushes him 1 px left"},
      {Rule::wall_push_right, "wall-push-right", "a wall pushes him 1 px right"},
      {Rule::wall_behind, "wall-behind", "keeps his speed, as it leads out of the wall"},
      {Rule::centre_in_block, "centre-in-block", "his centre is in a block, which pushes left and can crush"},
      {Rule::centre_in_turn_block, "centre-in-turn-block", "a turn block or unseen solid only pushes"},
      {Rule::stand_on_ledge, "stand-on-ledge", "a one-way ledge holds him"},
      {Rule::stand_on_slope_up, "stand-on-slope-up", "a slope that rises to the right holds him"},
      {Rule::stand_on_slope_down, "stand-on-slope-down", "a slope that falls to the right holds him"},
      {Rule::slope_through_filler, "slope-through-filler", "a foot in filler finds the slope above it"},
      {Rule::above_slope, "above-slope", "a foot is in a slope's cell, above its surface"},
      {Rule::rise_past_slope, "rise-past-slope", "rises through a slope from beneath"},
      {Rule::walk_uphill, "walk-uphill", "goes uphill at under 2.5 px per frame"},
      {Rule::run_uphill, "run-uphill", "goes uphill faster, and gets an upward speed"},
      {Rule::drift_downhill, "drift-downhill", "coasts toward 1 px per frame downhill"},
      {Rule::slide_start, "slide-start", "Down on a slope starts a slide"},
      {Rule::slide, "slide", "slides down a slope"},
      {Rule::slide_stop, "slide-stop", "a slide runs out on the flat"},
      {Rule::slide_cancel, "slide-cancel", "a direction ends a slide"},
      {Rule::coin, "coin", "a point takes a coin"},
      {Rule::question_hit, "question-hit", "his head hits a ? block"},
      {Rule::question_used, "question-used", "a ? block becomes a used block"},
      {Rule::coin_made_solid, "coin-made-solid", "a coin on a hit ? block becomes an unseen solid"},
      {Rule::turn_block_hit, "turn-block-hit", "his head hits a turn block"},
      {Rule::turn_block_spins, "turn-block-spins", "a turn block opens"},
      {Rule::turn_block_closes, "turn-block-closes", "a turn block closes on time"},
      {Rule::turn_block_broken, "turn-block-broken", "big and spinning, he breaks a turn block underfoot"},
      {Rule::slot_evicted, "slot-evicted", "a fifth hit block takes another's slot"},
  };
}

Pose pose(const char* name, const Body& body) {
  const Point centre{"centre", middle_column, body.centre};
  return {name,
          centre,
          {centre,
           {"head", middle_column, body.head},
           {"upper left", right_half.side, body.upper_side},
           {"lower left", right_half.side, lower_side_row},
           {"upper right", left_half.side, body.upper_side},
           {"lower right", left_half.side, lower_side_row},
           {"left foot", left_half.first_foot, foot_row},
           {"right foot", right_half.first_foot, foot_row}},
          body.box};
}

std::vector<TileKind> kinds() {
  using Use = TileKind::Use;
  return {
      {tile::turn, "turn block", Use::block, true, "spins open when hit; a big spin jump breaks it"},
      {tile::question, "? block", Use::block, true, "bounces when hit, then is a used block"},
      {tile::used, "used block", Use::block, true, "acts as #"},
      {tile::coin, "coin", Use::loose, false, "goes at a touch; turns solid if a ? block under it is hit"},
      {tile::ledge, "ledge", Use::ledge, false, "a floor from above only"},
      {tile::slope_up, "slope up", Use::slope_up, false, "a 45 degree floor that rises to the right"},
      {tile::slope_down, "slope down", Use::slope_down, false, "a 45 degree floor that falls to the right"},
      {tile::filler, "slope filler", Use::slope_filler, false, "hands a foot to the slope above it"},
      {tile::unseen, "unseen solid", Use::transient, true, "stands in for a block while it bounces"},
      {tile::spinning, "spinning turn block", Use::transient, false, "empty until it closes"},
  };
}

}  // namespace
}  // namespace hbx::smw

hbx::Game hbx::games::smw() {
  return {
      .id = "smw",
      .title = "Super Mario World (SNES)",
      .geometry = "smw",
      .players = {"small", "big"},
      .buttons = Pad::of("UDLRABXY"),
      .jump_buttons = Pad::a | Pad::b,
      .moveset = {.jump = Pad::b,
                  .run = Pad::y,
                  .others = {{Pad::x, "run"},
                             {Pad::a, "spin jump"},
                             {Pad::down, "duck, or slide down a slope"}},
                  .moves = {{.name = "spin jump", .script = {{Pad::of("RA"), 60}}, .leaves_ground = true}}},
      .arena = {.origin_x = 256,
                .origin_y = 80,
                .columns = 80,
                .rows = 22,
                .margins = {.right = 15, .bottom = 32},
                .body = {0, 0, 16, 32},
                .start_step = 1.0 / 16,
                .jump_height = 64,
                .kinds = smw::kinds()},
      .fields = smw::fields(),
      .rules = smw::rules(),
      .poses = {smw::pose("small", smw::short_body), smw::pose("big", smw::tall_body),
                smw::pose("ducking", smw::short_body)},
      .evidence = {"the real game (Snes9x 2010)", 2'043'325, "documentation only"},
      .model = smw::make_physics(),
  };
}
