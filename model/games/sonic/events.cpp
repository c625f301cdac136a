#include "model/games/sonic/events.hpp"

#include <initializer_list>

namespace hbx::sonic {
namespace {

using Names = std::vector<std::string_view>;

// Adds the fields that change when he is set on his feet or thrown off them.
Names with_posture(Names fields, const Traits& traits) {
  fields.insert(fields.end(), {"air", "rolling", "compact", "jumping", "roll_jump", "facing_left",
                               "control_lock", "hurt", "stance"});
  if (traits.spin_dash) fields.insert(fields.end(), {"charging", "stance_time"});
  return fields;
}

}  // namespace

std::vector<ZoneKind> zone_kinds() {
  return {
      {"water-slide", "Sonic 1: on the ground, gv becomes the value"},
      {"oil-slide", "Sonic 2: on the ground, gv tends to the value; 0 is level oil"},
      {"wind", "carries him along; in Sonic 1 its mouth moves him down by the value"},
      {"loop", "Sonic 1: chooses his layer; with a value of 1, the first whenever he is in the air"},
      {"tunnel", "Sonic 1: curls him into a roll"},
      {"path-switch",
       "Sonic 2: a line that chooses his layer. The value adds 1 for the second when he crosses to the right "
       "or "
       "down, 2 for the second the other way, and 4 if it ignores him in the air"},
      {"roll-switch", "Sonic 2: a line that begins or ends a forced roll, with the same value"},
  };
}

std::vector<EventKind> event_kinds(const Traits& traits) {
  if (!traits.has_levels()) return {};
  const Names thrown = with_posture({"vx", "vy", "gv", "angle"}, traits);
  Names animation{"stance", "facing_left"};
  if (traits.idles) animation.emplace_back("stance_time");
  std::vector<EventKind> kinds{
      {"carry", {"x", "y"}, "an object that he stands on moves him"},
      {"push", {"x", "y"}, "another object moves him: a solid one, a spring, a belt or a fan"},
      {"stop", {"vx", "gv"}, "the side of a solid object stops him"},
      {"bump", {"vy"}, "the underside of a solid object stops his rise"},
      {"land", with_posture({"vy", "gv", "angle", "on_object"}, traits), "he steps or lands on an object"},
      {"leave", {"on_object", "air"}, "an object no longer bears him"},
      {"launch", thrown, "the object that he stood on throws or drops him"},
      {"spring", thrown, "a spring, a flipper or a booster throws him"},
      {"bumper", with_posture({"vx", "vy"}, traits), "a bumper throws him back"},
      {"smash", thrown, "he breaks a block or a wall"},
      {"bounce", {"vy"}, "he destroys an enemy or hits a monitor"},
      {"rebound", {"vx", "vy"}, "he hits a boss"},
      {"hurt", thrown, "he is hit"},
      {"bubble", thrown, "he breathes an air bubble"},
      {"hold", with_posture({"x", "y", "vx", "vy", "gv", "angle", "held", "on_object"}, traits),
       "an object takes hold of him, moves him or lets him go"},
      {"pose", animation, "an object changes his animation, as at its edge"},
      {"shoes", {"pace", "shoes_time"}, "he gains or loses speed shoes"},
      {"tide", {"water"}, "the water's level moves"},
      {"limits", {"left_limit", "right_limit", "bottom_limit", "boss", "wraps"}, "the level's limits move"},
      {"door", {"wind_blocked"}, "a door or a pole stops the wind, or lets it blow"},
      {"map", {}, "the level's map changes", {}, true},
      {"press", {"jump_held"}, "a pause or a demo changes which buttons count as newly pressed"},
      {"sensors", {"first_sensed", "second_sensed"}, "another object's sensors overwrite what his have seen"},
  };
  const auto add = [&](std::initializer_list<EventKind> more) { kinds.insert(kinds.end(), more); };
  if (traits.first_levels()) {
    add({{"path", {"layer"}, "a hit in a loop changes his layer"},
         {"wheel", {"gv", "sticks"}, "a wheel holds him to its rim and keeps him running"},
         {"gust", {"gust"}, "once in 64 video frames, all of a wind tunnel draws as its mouth does"},
         {"scroll",
          {"camera_y", "look", "y"},
          "in a level that wraps, the camera follows what an object did"}});
  } else {
    add({{"path",
          {"layer", "charging", "rolling", "compact", "y"},
          "an object chooses his layer, or moves him at a switch"},
         {"fan", thrown, "a fan lifts him"}});
  }
  return kinds;
}

}  // namespace hbx::sonic
