// Super Mario Bros. and The Lost Levels as the engine sees them: names for state and events, poses and arena.
#include <algorithm>
#include <bitset>
#include <string>

#include "model/case.hpp"
#include "model/games/smb/state.hpp"
#include "model/registry.hpp"

namespace hbx::smb {
namespace {

void add_block_fields(FieldTable<State>& table) {
  const Blocks& blocks = table.state.blocks;
  table.hidden("hit_timer", blocks.timer, "frames until a block can be hit again");
  table.hidden("coin_went", blocks.coin_went,
               "1 if a loose coin went on the last frame, which holds up a write-back");
  table.hidden("coins_begun", blocks.coins_begun, "1 once a brick with many coins has been hit");
  table.hidden("coins_timer", blocks.coins_timer, "intervals for which such a brick goes on giving");
  table.hidden("next_block", blocks.next, "which of the two records the next hit takes").range(0, 1);
  for (std::size_t n = 0; n < blocks.struck.size(); ++n) {
    const StruckBlock& block = blocks.struck[n];
    const std::string name = "block" + std::to_string(n);
    table.hidden(name + "_bounce", block.bounce, "frames that a struck block has yet to bounce")
        .range(0, StruckBlock::bounce_frames);
    table.hidden(name + "_due", block.due, "1 while its cell waits to be written back");
    table.hidden(name + "_column", block.column, "its x / 16").range(-2048, 2047);
    table.hidden(name + "_row", block.row, "its row").range(0, 15);
    table
        .hidden(name + "_outcome", block.outcome,
                "it becomes: 0 empty, 1 a brick, 2 a used block, 3 a brick with coins")
        .range(0, 3);
  }
  table.hidden("cell_changes", blocks.changes, "a checksum of the cells that this frame changed")
      .output_only();
}

void add_screen_fields(FieldTable<State>& table) {
  const Screen& screen = table.state.screen;
  table.hidden("camera", screen.camera, "1 if the screen scrolls and its edges stop him, as in real play");
  table
      .hidden("screen_left", screen.left,
              "x of the screen's left edge; it stays as it starts without the camera")
      .in_role(Field::Role::along_x)
      .shown_when(Field::Shown::with_terrain);
  table.hidden("scroll_lock", screen.locked, "1 while the screen cannot scroll");
  table.hidden("drawn_x", screen.drawn_x, "px from that edge to where he was last drawn");
  table.hidden("stride", screen.stride, "whole px of his last move, modulo 256, which the scroll follows");
  table.hidden("lift_stride", screen.lift_stride, "the same for the lift that he stands on");
  table.hidden("wall_timer", screen.wall_timer, "frames for which a wall's push still stops the scroll");
}

void add_pause_fields(FieldTable<State>& table) {
  const State& s = table.state;
  table.hidden("big", s.big, "1 if he is big now; the player gives it at the start");
  table
      .hidden("routine", s.routine,
              "0 control; the pauses 1 growth, 2 injury, 3 flower; the ends 4 pipe, 5 side pipe, 6 vine, "
              "7 flagpole, 8 axe, 9 death")
      .range(0, static_cast<int>(Routine::death));
  table.hidden("freeze", s.freeze, "counts down from 255 through a pause, and stops the other timers");
  table.hidden("morph", s.morph, "1 to 10 while his picture changes size").range(0, morph_steps);
  table.hidden("blink_timer", s.blink_timer, "intervals for which he blinks after an injury");
  table.hidden("menu_button", s.menu_button, "1 if Select or Start is pressed on the next frame");
}

void add_terrain_fields(FieldTable<State>& table) {
  const State& s = table.state;
  table.hidden("water", s.water, "1 if the whole area is under water");
  table.hidden("stroke_timer", s.stroke_timer, "frames for which he can swim another stroke while rising");
  table.hidden("whirling", s.whirling, "1 if a whirlpool had hold of him on the last frame");
  table.hidden("climb_timer", s.climb_timer, "frames until a held direction moves him on a vine");
  table.hidden("spring_phase", s.spring.phase, "1 to 4 while he is on a spring").range(0, 4);
  table.hidden("spring_timer", s.spring.timer, "frames left of that phase");
  table.hidden("spring_speed", s.spring.speed, "vy of the spring's launch, px per frame");
  table.hidden("spring_objects", s.spring.objects, "how many spring objects act on him there").range(0, 5);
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
  table.hidden("footing", s.footing, "0 on the ground, 1 in a jump or swimming, 2 in a fall, 3 climbing")
      .range(0, 3);
  table.hidden("facing", s.facing, "1 right, 2 left, 0 or 3 after Left+Right").range(0, 3);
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
  table.hidden("frame_pairs", s.frame_pairs, "the frame counter's other 7 bits")
      .range(0, 127)
      .in_role(Field::Role::clock);
  table.hidden("interval", s.interval, "frames until the timers that count intervals of 21 frames do so")
      .range(0, interval_frames - 1)
      .in_role(Field::Role::clock);
  add_block_fields(table);
  add_screen_fields(table);
  add_pause_fields(table);
  add_terrain_fields(table);
  return table.fields;
}

std::vector<EventKind> events() {
  return {
      {"stomp", {"vy"}, "he bounces off an enemy"},
      {"lift", {"y", "vy", "footing"}, "he stands on a lift", {"air"}},
      {"carry", {"x", "lift_stride", "drawn_x"}, "that lift moves sideways"},
      {"lift-underside", {"vy"}, "a lift stops his rise"},
      {"lift-side", {"x", "vx", "open_sides", "wall_timer", "drawn_x"}, "a lift's end acts as a wall"},
      {"power-up", {"routine", "freeze", "footing"}, "a mushroom or a flower begins its pause", {"air"}},
      {"hurt",
       {"routine", "freeze", "footing", "blink_timer", "drawn_x"},
       "an injury begins its pause",
       {"air"}},
      {"death", {"routine", "vx", "vy", "footing"}, "an enemy or the clock kills him", {"air"}},
      {"interrupt",
       {"x", "y", "vy", "whirling", "spring_phase", "spring_timer", "spring_speed"},
       "one of those comes before the turn of a whirlpool or a spring that has hold of him"},
      {"springs", {"spring_objects"}, "more or fewer spring objects will act on him than before"},
      {"vine", {}, "a vine grows into a cell, or leaves it", {}, true},
      {"loop",
       {"x", "screen_left", "block0_column", "block1_column"},
       "a maze puts him back by four screens, with the tiles around him",
       {},
       true},
      {"redraw", {}, "after a loop, the game lays a column's tiles anew", {}, true},
      {"scroll-lock", {"scroll_lock"}, "a marker in the level stops or frees the scroll"},
      {"coin-brick", {"coins_begun"}, "another brick with many coins is about to come into view"},
      {"queue",
       {"coin_went"},
       "other picture updates will hold up a block's write-back, or a pause flushes them"},
      {"menu-button", {"menu_button"}, "Select or Start will be pressed on the next frame"},
  };
}

std::vector<Pose> poses() {
  const std::vector<Point> low{short_head, left_foot, right_foot, lower_left, lower_right};
  const std::vector<Point> tall{tall_head,  left_foot,   right_foot, upper_left,
                                lower_left, upper_right, lower_right};
  std::vector<Point> swimming = tall;
  swimming.front() = swimming_head;
  const Point centre{"centre", 8, 24};
  return {{"small", centre, low, small_box},
          {"big", centre, tall, big_box},
          {"crouching", centre, low, crouching_box},
          {"swimming", centre, swimming, big_box}};
}

constexpr Box flower{0, 0, 13, 13};

// The real games are given a fire flower, which has one size and must be on the screen. Only the rig's own
// camera makes sure of that, and a pause would leave his box where it was.
bool has_only_flowers(const Case& setup) {
  const Box area = setup.stage.area();
  return std::ranges::all_of(setup.stage.objects, [&](const Object& object) {
    const Box& box = object.box;
    return box == flower.moved(box.x, box.y) && box.x >= area.x && box.x < area.x + area.width &&
           box.y >= 9 && box.y + box.height <= 240 && setup.get("camera").value_or(0) == 0 &&
           setup.get("freeze").value_or(0) == 0;
  });
}

// The game's table has a place for each value, and takes a whirlpool on the first page for none.
bool whirlpools_fit(const Stage& stage) {
  std::bitset<whirlpool_places> taken;
  for (const Zone& zone : stage.zones()) {
    const auto place = static_cast<std::size_t>(zone.value);
    if (place >= taken.size() || taken[place] || zone.box.x < Screen::width || zone.box.x > 0x7F00 ||
        zone.box.width < 1 || zone.box.width > Screen::width) {
      return false;
    }
    taken.set(place);
  }
  return true;
}

bool admits(const Case& setup) { return has_only_flowers(setup) && whirlpools_fit(setup.stage); }

std::vector<TileKind> tile_kinds() {
  using Use = TileKind::Use;
  return {
      {tile::brick, "brick", Use::block, true, "bounces when hit from below, or breaks if he is big"},
      {tile::question, "? block", Use::block, true,
       "holds a coin or an item, and becomes a used block when hit"},
      {tile::hidden, "hidden block", Use::block, false, "a ? block that only a rising head meets"},
      {tile::coin_brick, "brick with coins", Use::block, true, "a ? block that gives for some 220 frames"},
      {tile::used, "used block", Use::block, true, "solid"},
      {tile::coin, "coin", Use::loose, false, "taken by any test point, which ends the frame's tests"},
      {tile::struck, "struck block", Use::transient, true, "solid, until its cell is written back"},
      {tile::vine, "vine", Use::ladder, false, "holds him where x mod 16 is 6 to 9, and stops a rising head"},
      {tile::flagpole, "flagpole", Use::transient, false, "a vine that ends the run"},
      {tile::spring, "spring", Use::transient, true, "throws him up when he lands on it"},
      {tile::pipe_left, "pipe, left half", Use::transient, true, "Down enters it if the right foot is on ]"},
      {tile::pipe_right, "pipe, right half", Use::transient, true, "solid"},
      {tile::mouth_top, "top of a pipe's mouth", Use::transient, true,
       "solid to all but the upper side points"},
      {tile::mouth, "pipe's mouth", Use::transient, true, "he enters it if he stands and faces right"},
      {tile::axe, "axe", Use::transient, true, "ends the run when a foot meets it"},
  };
}

Arena arena() {
  return {
      .origin_y = 32,
      .columns = 1024,
      .rows = 13,
      .margins = {.left = 16, .top = -256, .right = 32},
      .body = {0, 0, 16, 32},
      .start_step = 1.0 / 16,
      .jump_height = 66,
      .kinds = tile_kinds(),
      .zones = {{"whirlpool",
                 "in water, draws him to its middle and down, at any height; the higher value wins"}},
      .object_sizes = {flower},
      .max_objects = 1,
      .furnish = furnish,
      .admits = admits,
  };
}

Game family_game(const Variant& variant) {
  return {
      .id = {},
      .title = {},
      .geometry = "smb",
      .buttons = Pad::of("UDLRAB"),
      .jump_buttons = Pad::a,
      .moveset = {.jump = Pad::a, .run = Pad::b, .others = {{Pad::down, "crouch, when big"}}},
      .arena = arena(),
      .fields = fields(),
      .rules = rule_names(),
      .events = events(),
      .poses = poses(),
      .model = make_physics(variant),
  };
}

}  // namespace
}  // namespace hbx::smb

hbx::Game hbx::games::smb1() {
  Game game = smb::family_game({.highest_touch = -31,
                                .lowest_touch = 207,
                                .takes_depth_anew = true,
                                .spring_sets_fall_gravity = false,
                                .stray_grab_offset = 0x8A});
  game.id = "smb1";
  game.title = "Super Mario Bros. (NES)";
  game.players = {"small", "big"};
  game.rules.emplace_back(smb::Rule::touch_wraps, "touch-wraps",
                          "above the screen, he touches an object at its bottom");
  game.evidence = {
      "the real game (a bare 6502)", 200'000'372, "measured in the real game",
      "7 movies (168,804 frames), the demo, and 2 million frames of random play on all 32 levels"};
  return game;
}

hbx::Game hbx::games::smb2j() {
  Game game = smb::family_game({.highest_touch = -7,
                                .lowest_touch = 223,
                                .takes_depth_anew = false,
                                .spring_sets_fall_gravity = true,
                                .stray_grab_offset = 0x89});
  game.id = "smb2j";
  game.title = "Super Mario Bros.: The Lost Levels (Famicom Disk System)";
  game.players = {"mario-small", "mario-big", "luigi-small", "luigi-big"};
  FieldTable<smb::State> table;
  table.hidden("wind", table.state.wind, "1 while the wind blows");
  table.hidden("green_springs", table.state.spring.green,
               "1 in the worlds whose springs throw him far higher");
  game.fields.insert(game.fields.end(), table.fields.begin(), table.fields.end());
  game.rules.emplace_back(smb::Rule::wind, "wind", "the wind blows him 1 px right");
  game.events.push_back({"wind", {"wind"}, "a marker in the level starts or stops the wind"});
  game.evidence = {"a fan-made cartridge port (a bare 6502)", 31'500'639, "measured in that port",
                   "the demo, and 690,000 frames of random play on all 52 levels"};
  return game;
}
