// Super Mario World as the engine sees it: its events, poses and arena.
#include <algorithm>

#include "model/case.hpp"
#include "model/games/smw/state.hpp"
#include "model/registry.hpp"

namespace hbx::smw {
namespace {

std::vector<std::string_view> block_fields() {
  static const std::vector<Field> all = fields();
  std::vector<std::string_view> names{"coins_timer", "evicted_slot"};
  for (const Field& field : all) {
    if (field.name.starts_with("slot")) names.emplace_back(field.name);
  }
  return names;
}

std::vector<EventKind> events() {
  return {
      {"bounce", {"vy"}, "he bounces off an enemy, or a sprite stops his rise"},
      {"push", {"x", "vx"}, "a sprite's side stops him, or an enemy knocks him back"},
      {"platform", {"x", "y", "vy", "standing"}, "he stands on a sprite"},
      {"spring", {"y", "vy", "spinning", "sprung"}, "a springboard throws him"},
      {"shift",
       {"y"},
       "a sprite sets his height without holding him up, as a springboard does for a low bounce"},
      {"footing", {"footing"}, "a sprite puts him on the ground or in the air", {"air"}},
      {"rope", {"x", "y", "on_rope"}, "he hangs on a moving rope"},
      {"mount", {"y", "facing"}, "he gets on Yoshi or a cloud, which ends the trace"},
      {"carry", {"carrying"}, "he picks something up, or lets it go"},
      {"power-up", {"routine", "locked", "pose_timer", "flower_timer", "power"}, "an item begins its pause"},
      {"hurt", {"routine", "locked", "pose_timer", "power"}, "an enemy hurts him"},
      {"knock-off", {"x", "y", "vx", "vy", "wall_run"}, "that happens as he runs up a wall"},
      {"death", {"routine", "locked", "pose_timer", "spinning", "vy"}, "an enemy or a pit kills him"},
      {"star", {"star_timer"}, "he takes a star"},
      {"p-switch", {"blue_switch", "silver_switch"}, "a P-switch is pressed"},
      {"freeze", {"locked", "frozen", "facing"}, "a sprite stops the game, or lets it go on"},
      {"hole", {"in_hole"}, "he comes over a ghost house's moving hole, or leaves it"},
      {"block", block_fields(), "a shell or an enemy hits a block"},
      {"redraw", {}, "a sprite changes cells, as a growing vine does", {}, true},
      {"scroll-lock",
       {"follows", "rises", "screens", "side_exit"},
       "a sprite changes how the screen follows him"},
      {"pan", {"focus", "pan", "panning"}, "a shoulder button begins to pan the screen"},
      {"autoscroll",
       {"drift_x", "drift_y", "push_speed", "push_fraction"},
       "the level's script will move the screen"},
      {"layer", {"layer_x", "layer_y", "layer_speed"}, "the second layer or the tide will move"},
      {"crowd", {"crowded"}, "X or Y will be pressed while every slot for a sprite is taken"},
      {"stride", {"pose_timer"}, "he will take hold of a vine at this point of his walking animation"},
      {"resume",
       {"clock", "a_held", "b_held", "x_held", "y_held", "up_held"},
       "the game will go on after Start or a message, or the demo will press a held button anew"},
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

// The rig's level is horizontal and has no script. It keeps him on the screen from above, since the model has
// no pits. Its second layer can be moved only up and down, and its objects are all mushrooms.
bool admits(const Case& setup) {
  constexpr int lowest_safe_place = 200;
  constexpr int level_bottom = 432;  // The game takes away a sprite that is below this.
  const auto figure = [&](std::string_view field) { return setup.get(field).value_or(0); };
  for (const char* field : {"crowded", "vertical", "drift_x", "drift_y", "layer_x", "layer_speed"}) {
    if (figure(field) != 0) return false;
  }
  if (figure(setup.stage.layers() == 1 ? "layer_y" : "tide") != 0) return false;
  for (std::size_t slot = 0; slot < bounce_slots; ++slot) {
    const auto part = [&](const char* member) { return static_cast<int>(figure(slot_field(slot, member))); };
    if (part("kind") != 0 &&
        (!setup.stage.has(part("column"), part("row")) || part("layer") >= setup.stage.layers()))
      return false;
  }
  const double top = setup.get("screen_top").value_or(Screen::lowest_top);
  if (figure("camera") != 0 && top < Screen::lowest_top &&
      (figure("rises") == 0 || figure("y") - top > lowest_safe_place))
    return false;
  return std::ranges::all_of(setup.stage.objects, [](const Object& object) {
    return object.box == one_up.moved(object.box.x, object.box.y) && object.box.y < level_bottom;
  });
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
                             {Pad::down, "duck, or slide down a slope"},
                             {Pad::up, "climb, or enter a door"}},
                  .moves = {{.name = "spin jump", .script = {{Pad::of("RA"), 60}}, .leaves_ground = true}}},
      .arena = {.origin_x = 256,
                .origin_y = 80,
                .columns = 80,
                .rows = 22,
                .margins = {.right = 15, .bottom = 32},
                .body = {0, 0, 16, 32},
                .start_step = 1.0 / 16,
                .jump_height = 64,
                .kinds = smw::tile_kinds(),
                .kind_sets = smw::kind_sets(),
                .layers = 2,
                .object_sizes = {smw::one_up},
                .max_objects = 2,
                .furnish = smw::furnish,
                .admits = smw::admits},
      .fields = smw::fields(),
      .rules = smw::rule_names(),
      .events = smw::events(),
      .poses = {smw::pose("small", smw::short_body), smw::pose("big", smw::tall_body),
                smw::pose("ducking", smw::short_body)},
      .evidence = {"the real game (Snes9x 2010)", 3'000'445, "measured in the real game",
                   "the demo, a movie (20,747 frames), and 367,000 frames of random play on all 184 levels "
                   "and rooms"},
      .model = smw::make_physics(),
  };
}
