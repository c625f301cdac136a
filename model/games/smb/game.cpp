// Super Mario Bros. and The Lost Levels as the engine sees them: names for state and rules, poses and arena.
#include <algorithm>
#include <string>

#include "model/case.hpp"
#include "model/games/smb/state.hpp"
#include "model/registry.hpp"

namespace hbx::smb {
namespace {

void add_block_fields(FieldTable<State>& table) {
  const Blocks& blocks = table.state.blocks;
  table.hidden("hit_timer", blocks.timer, "frames until a block can be hit again");
  table.hidden("coin_went", blocks.coin_went, "1 if a loose coin went on the last frame");
  table.hidden("next_block", blocks.next, "which of the two records the next hit takes").range(0, 1);
  for (std::size_t n = 0; n < blocks.struck.size(); ++n) {
    const StruckBlock& block = blocks.struck[n];
    const std::string name = "block" + std::to_string(n);
    table.hidden(name + "_bounce", block.bounce, "frames that a struck block has yet to bounce")
        .range(0, StruckBlock::bounce_frames);
    table.hidden(name + "_due", block.due, "1 while its cell waits to be written back");
    table.hidden(name + "_column", block.column, "its column");
    table.hidden(name + "_row", block.row, "its row").range(0, 15);
    table.hidden(name + "_outcome", block.outcome, "it becomes: 0 empty, 1 a brick, 2 a used block")
        .range(0, 2);
  }
  table.hidden("cell_changes", blocks.changes, "a checksum of the cells that this frame changed")
      .output_only();
}

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "left edge of the 16 x 32 sprite cell, px");
  table.column("y", s.y, "top of that cell, px");
  table.column("vx", s.vx, "px per frame; only whole 16ths move him");
  table.column("vy", s.vy, "px per frame");
  table.derived(
      "air", [](const State& state) { return state.footing != Footing::ground; }, "1 in the air");
  table.column("touch", s.touch, "bit n is set if he touches object n")
      .output_only()
      .shown_when(Field::Shown::with_objects);
  table.hidden("footing", s.footing, "0 on the ground, 1 in a jump, 2 in a fall").range(0, 2);
  table.hidden("facing", s.facing, "1 right, 2 left, 3 after Left+Right").range(0, 3);
  table.hidden("moving", s.moving, "the way he last moved: 0 neither, 1 right, 2 left").range(0, 3);
  table.hidden("open_sides", s.open_sides, "the directions that no wall forbids").range(0, 3);
  table.hidden("pace", s.pace, "remembered speed, 1/16 px per frame");
  table.hidden("fast_pace", s.fast_pace, "the last pace of 28 or more, while it counts as running");
  table.hidden("run_timer", s.run_timer, "frames for which he runs on after B is let go");
  table.hidden("gravity", s.gravity, "1/256 px per frame squared");
  table.hidden("fall_gravity", s.fall_gravity, "the gravity for the way down");
  table.hidden("jump_top", s.jump_top, "low byte of y at take-off");
  table.hidden("jump_margin", s.jump_margin, "px to rise before a jump can be cut");
  table.hidden("crouching", s.crouching, "1 while big and crouched");
  table.hidden("jump_held", s.jump_held, "1 if A was held on the last frame");
  table.hidden("odd_frame", s.odd_frame, "the frame counter's low bit; objects are tested when it becomes 0");
  add_block_fields(table);
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::down_cancels, "down-cancels", "Down with a direction cancels both, on the ground"},
      {Rule::crouch, "crouch", "big and crouched"},
      {Rule::jump_class_0, "jump-class-0", "jumps at a pace under 9"},
      {Rule::jump_class_1, "jump-class-1", "jumps at a pace under 16"},
      {Rule::jump_class_2, "jump-class-2", "jumps at a pace under 25"},
      {Rule::jump_class_3, "jump-class-3", "jumps at a pace under 28"},
      {Rule::jump_class_4, "jump-class-4", "jumps at a pace of 28 or more"},
      {Rule::run, "run", "B and the direction of travel give the running gait"},
      {Rule::run_on_timer, "run-on-timer", "runs on after B is let go"},
      {Rule::air_run, "air-run", "keeps the running gait in the air"},
      {Rule::slow_from_run, "slow-from-run", "brakes harder after a run"},
      {Rule::turn, "turn", "facing against his travel doubles acceleration"},
      {Rule::fast_pace, "fast-pace", "a pace of 28 or more is remembered as a run"},
      {Rule::skid_stop, "skid-stop", "a slow skid stops dead"},
      {Rule::accelerate_left, "accelerate-left", "speeds up to the left"},
      {Rule::accelerate_right, "accelerate-right", "speeds up to the right"},
      {Rule::friction, "friction", "slows with no direction held or allowed"},
      {Rule::limit_left, "limit-left", "meets the speed limit, going left"},
      {Rule::limit_right, "limit-right", "meets the speed limit, going right"},
      {Rule::rise, "rise", "rises with A held"},
      {Rule::jump_cut, "jump-cut", "rises under fall gravity, with A let go"},
      {Rule::fall, "fall", "falls"},
      {Rule::fall_limit, "fall-limit", "fall speed is put back to 4"},
      {Rule::above_screen, "above-screen", "no tile is tested above the screen"},
      {Rule::below_screen, "below-screen", "no tile is tested from y = 207 down"},
      {Rule::head_bump, "head-bump", "a block stops his rise"},
      {Rule::land, "land", "lands"},
      {Rule::stand, "stand", "the floor holds"},
      {Rule::leave_ground, "leave-ground", "walks off a ledge"},
      {Rule::foot_in_wall, "foot-in-wall", "a foot 5 px or more deep counts as a wall"},
      {Rule::wall_push_left, "wall-push-left", "a wall pushes him 1 px left"},
      {Rule::wall_push_right, "wall-push-right", "a wall pushes him 1 px right"},
      {Rule::wall_behind, "wall-behind", "touches a wall while moving away from it"},
      {Rule::brick_bump, "brick-bump", "small, he makes a brick bounce"},
      {Rule::brick_break, "brick-break", "big, he breaks a brick"},
      {Rule::question_hit, "question-hit", "hits a ? block"},
      {Rule::hidden_hit, "hidden-hit", "hits a hidden block"},
      {Rule::hit_refused, "hit-refused", "within 16 frames of a hit, a block only stops his rise"},
      {Rule::hidden_at_foot, "hidden-at-foot", "a hidden block at the deciding foot lets him fall"},
      {Rule::hidden_at_side, "hidden-at-side", "a hidden block at a side point ends the tests for walls"},
      {Rule::coin_at_head, "coin-at-head", "takes a coin with his head, and feet and sides go untested"},
      {Rule::coin_at_foot, "coin-at-foot", "takes a coin with a foot, and floor and sides go untested"},
      {Rule::coin_at_side, "coin-at-side", "takes a coin with a side point, and later points go untested"},
      {Rule::coin_knocked_off, "coin-knocked-off", "a hit takes the coin on top of the block"},
      {Rule::write_back, "write-back", "a struck block's cell takes its lasting kind"},
      {Rule::write_back_waits, "write-back-waits", "a coin or the other block holds a write-back up"},
      {Rule::touch, "touch", "touches an object"},
      {Rule::touch_untested, "touch-untested",
       "overlaps an object on an odd frame, or too far off the screen"},
  };
}

std::vector<Pose> poses() {
  const std::vector<Point> low{short_head, left_foot, right_foot, lower_left, lower_right};
  const std::vector<Point> tall{tall_head,  left_foot,   right_foot, upper_left,
                                lower_left, upper_right, lower_right};
  const Point centre{"centre", 8, 24};
  return {{"small", centre, low, small_box},
          {"big", centre, tall, big_box},
          {"crouching", centre, low, crouching_box}};
}

constexpr Box flower{0, 0, 13, 13};

// The real games are given a fire flower, which has one size and must be on the screen.
bool has_only_flowers(const Case& setup) {
  const Box area = setup.stage.area();
  return std::ranges::all_of(setup.stage.objects, [&](const Object& object) {
    const Box& box = object.box;
    return box == flower.moved(box.x, box.y) && box.x >= area.x && box.x < area.x + area.width &&
           box.y >= 9 && box.y + box.height <= 240;
  });
}

Arena arena() {
  using Use = TileKind::Use;
  return {
      .origin_y = 32,
      .columns = 256,
      .rows = 13,
      .margins = {.left = 16, .top = -256, .right = 32},
      .body = {0, 0, 16, 32},
      .start_step = 1.0 / 16,
      .jump_height = 66,
      .kinds =
          {{tile::brick, "brick", Use::block, true, "bounces when hit from below, or breaks if he is big"},
           {tile::question, "? block", Use::block, true, "becomes a used block when hit from below"},
           {tile::hidden, "hidden block", Use::block, false, "a ? block that only a rising head meets"},
           {tile::used, "used block", Use::block, true, "solid"},
           {tile::coin, "coin", Use::loose, false, "taken by any test point, which ends the frame's tests"},
           {tile::struck, "struck block", Use::transient, true, "solid, until its cell is written back"}},
      .object_sizes = {flower},
      .max_objects = 1,
      .admits = has_only_flowers,
  };
}

Game family_game(const Variant& variant) {
  return {
      .id = {},
      .title = {},
      .geometry = "smb",
      .buttons = Pad::of("UDLRAB"),
      .jump_buttons = Pad::a,
      .arena = arena(),
      .fields = fields(),
      .rules = rules(),
      .poses = poses(),
      .model = make_physics(variant),
  };
}

}  // namespace
}  // namespace hbx::smb

hbx::Game hbx::games::smb1() {
  Game game = smb::family_game({.highest_touch = -31, .lowest_touch = 207});
  game.id = "smb1";
  game.title = "Super Mario Bros. (NES)";
  game.players = {"small", "big"};
  game.rules.emplace_back(smb::Rule::touch_wraps, "touch-wraps",
                          "above the screen, he touches an object at its bottom");
  game.evidence = {"the real game (QuickNES)", 49'094'598, "measured in the real game"};
  return game;
}

hbx::Game hbx::games::smb2j() {
  Game game = smb::family_game({.highest_touch = -7, .lowest_touch = 223});
  game.id = "smb2j";
  game.title = "Super Mario Bros.: The Lost Levels (Famicom Disk System)";
  game.players = {"mario-small", "mario-big", "luigi-small", "luigi-big"};
  game.evidence = {"a fan-made cartridge port (QuickNES)", 2'000'000, "measured in that port"};
  return game;
}
