#include "traces/rigs/sonic/signs.hpp"

#include <algorithm>
#include <array>

#include "traces/rigs/sonic/throwers.hpp"

namespace hbx::sonic {
namespace {

using FieldNames = std::vector<std::string_view>;

// These objects have the same ids in both games.
constexpr int monitor_id = 0x26;
constexpr int explosion_id = 0x27;
constexpr int spikes_id = 0x36;

class Signs : Change {
 public:
  Signs(Recording& recording, const Layout& layout, const std::vector<Zone>& zones, const Change& change)
      : Change(change),
        recording_(recording),
        game_(*recording.visit().trace.setup.game),
        layout_(layout),
        zones_(zones) {}

  void read() {
    if (was.held && !was.hurt) {
      follow_holder();
    } else {
      if (is.held || was.held) give_thrown("hold");
      find_harm();
      find_throwers();
      find_support();
      find_touches();
      find_solids();
      find_moves();
      find_pose();
    }
    if (layout_.first_game) {
      find_first_game_effects();
    } else {
      find_switches();
    }
  }

 private:
  // Gives those of the fields that the kind may set and that no other event of the frame has given.
  void give(std::string_view kind, FieldNames fields) {
    const FieldNames& allowed = game_.event(kind)->fields;
    std::erase_if(
        fields, [&](std::string_view name) { return given(name) || std::ranges::count(allowed, name) == 0; });
    if (fields.empty()) return;
    given_.insert(given_.end(), fields.begin(), fields.end());
    recording_.add_event(kind, fields);
  }

  bool given(std::string_view name) const { return std::ranges::count(given_, name) > 0; }

  // Gives all that an object may have set in throwing him, less what memory shows that none did.
  void give_thrown(std::string_view kind) {
    const bool flew = was.air && was.underwater == is.underwater;
    FieldNames fields;
    const auto add_if = [&](bool needed, std::string_view name) {
      if (needed) fields.push_back(name);
    };
    add_if(!flew || is.vx.raw != own_dx, "vx");
    fields.insert(fields.end(), {"vy", "gv", "air"});
    add_if(is.angle == 0 || is.held, "angle");
    add_if(!flew || was.rolling || is.rolling, "rolling");
    add_if(!flew || was.compact || is.compact, "compact");
    add_if(!flew || was.jumping, "jumping");
    add_if(!flew || was.roll_jump, "roll_jump");
    add_if(layout_.first_game || ((now.status ^ now.own_status) & facing_bit) != 0, "facing_left");
    add_if(is.control_lock == boost_lock_frames || is.control_lock == bubble_lock_frames, "control_lock");
    add_if(was.hurt || is.hurt, "hurt");
    add_if(!flew || was.charging, "charging");
    add_if(was.held || is.held, "held");
    add_if(is.on_object, "on_object");
    if (!flew || was.stance != Stance::other || is.stance != Stance::other) {
      fields.insert(fields.end(), {"stance", "stance_time"});
    }
    give(kind, std::move(fields));
  }

  // While he is held, only water acts on him. So all else that changes is the holder's doing.
  void follow_holder() {
    FieldNames fields;
    if (was.underwater != is.underwater || is.sliding) fields = {"vx", "vy", "gv"};
    for (const std::string_view name : game_.event("hold")->fields) {
      const Field& field = *game_.field(name);
      if (field.get(before.state) != field.get(now.state) && std::ranges::count(fields, name) == 0) {
        fields.push_back(name);
      }
    }
    give("hold", std::move(fields));
  }

  template <class Test>
  bool any_actor(Test test) const {
    for (std::size_t slot = 0; slot < before.actors.size(); ++slot) {
      const Actor& actor = before.actors[slot];
      if (actor.id != 0 && test(actor, actor.id < Actor::wall_bumper ? now.actors[slot] : actor)) return true;
    }
    return false;
  }

  // A hit starts his flashing. One that comes as he recovers from the last shows by its own speeds.
  void find_harm() {
    const int recoil = is.underwater ? -0x200 : -0x400;
    const bool hit =
        was.hurt ? is.hurt && is.vy.raw == recoil : is.hurt || now.flash_time > before.flash_time;
    if (hit) give_thrown("hurt");
    // Spikes take back his last fall, fractions and all.
    const auto spikes = [&](const Actor& actor, const Actor&) {
      return actor.id == spikes_id && near(actor, 0x60, 0x40);
    };
    if (hit && (was.air || was.angle != 0) && any_actor(spikes)) give("push", {"y"});
    if (is.control_lock == bubble_lock_frames && (is.vx.raw | is.vy.raw | is.gv.raw) == 0)
      give_thrown("bubble");
  }

  void find_throwers() {
    const auto throwers = throwers_of(layout_);
    any_actor([&](const Actor& actor, const Actor& after) {
      const auto thrower = std::ranges::find(throwers, actor.id, &Thrower::id);
      if (thrower != throwers.end() && near(actor, thrower->across, thrower->along) &&
          thrower->acted(*this, actor, after)) {
        give_thrown(thrower->event);
      }
      return false;
    });
  }

  void find_support() {
    const bool flew = was.air || (now.own_status & air_bit) != 0;
    const bool other_support = now.support != before.support;
    if (other_support && (is.air || !is.on_object)) give_thrown("launch");
    if (is.on_object && (!was.on_object || other_support || (flew && !is.air))) give_thrown("land");
    // Two objects that overlap take him from each other on every frame, which undoes a stop at a wall.
    if (is.on_object && (now.status & pushing_bit) != 0 && is.gv.raw != 0 && is.gv.raw == is.vx.raw)
      give("land", {"gv"});
    const bool left = was.on_object && !is.on_object;
    const bool dropped = left && is.air && !was.air && !own_jump();
    const u8 changed = now.status ^ now.own_status;
    if ((dropped && (is.vy.raw != 0 || is.vx.raw != own_dx)) ||
        ((changed & rolling_bit) != 0 && !at_roll_switch())) {
      give_thrown("launch");
    }
    FieldNames fields;
    if (left) fields.emplace_back("on_object");
    if (dropped || (changed & air_bit) != 0) fields.emplace_back("air");
    give("leave", std::move(fields));
  }

  void find_touches() {
    constexpr int monitor_leap = -0x180;
    constexpr int class_bits = 0xC0;
    constexpr int enemy_class = 0;
    if (was.air && is.air && !deflected()) return;
    const bool reversed = own_dx != 0 && is.vx.raw == -own_dx;
    any_actor([&](const Actor& actor, const Actor& after) {
      if (actor.hit_box == 0) return false;
      const int sort = actor.hit_box & class_bits;
      if (actor.id == monitor_id) {
        const bool knocked = after.vy <= monitor_leap + 0x38;
        if (near(actor, 0x20, 0x28) && (knocked || after.routine != actor.routine)) give("bounce", {"vy"});
      } else if (after.id == explosion_id) {
        if (near(actor, 0x48, 0x48)) give("bounce", {"vy"});
      } else if ((sort == enemy_class || sort == class_bits) && near(actor, 0x70, 0x70)) {
        if (reversed || (after.id == actor.id && after.hit_box == 0)) give("rebound", {"vx", "vy"});
      }
      return false;
    });
  }

  // Whether an object that may be solid is close by on this side of him. Once he is stopped, a wide one
  // counts.
  bool flanked(int side) const {
    const int reach = was.vx.raw == 0 ? 0x50 : 0x20;
    return any_actor([&](const Actor& actor, const Actor&) {
      return (actor.hit_box == 0 || actor.id == monitor_id) && (actor.x - now.own_x) * side > 0 &&
             near(actor, reach, 0x28);
    });
  }

  // A solid object that changes his speed also moves him out of itself.
  void find_solids() {
    const bool pushing =
        ((before.status | now.status) & pushing_bit) != 0 &&
        any_actor([&](const Actor& actor, const Actor& after) { return actor.pushed || after.pushed; });
    // Between two objects their pushes can cancel. A scene that takes the controls may stop him too.
    const bool wedged =
        is.vx.raw == 0 && is.gv.raw == 0 && (before.own_x != was.x.whole() || (flanked(-1) && flanked(1)));
    const bool met = is.x.whole() != now.own_x || pushing || wedged || now.locked;
    const bool at_rest = own_dx == 0 && own_dy == 0 && is.gv.raw == 0 && !was.air && !is.air &&
                         !was.charging && (was.gv.raw == 0 || was.stance == Stance::other);
    if (met && !at_rest && is.vx.raw == 0) give("stop", {"vx", "gv"});
    if (met && is.air && is.gv.raw == 0 && was.gv.raw != 0) give("stop", {"gv"});
    if (pushed_down() > 0 && is.vy.raw == 0 && !is.on_object) give("bump", {"vy"});
  }

  // A tunnel or a switch that curls him does so after the log is written, and is no object's push.
  int pushed_down() const {
    // Only the first game wraps him after the log is written.
    const int dy = layout_.first_game ? wrapped(is.y.whole() - now.own_y) : is.y.whole() - now.own_y;
    const bool curls =
        dy > 0 && is.rolling && !is.on_object && !given("air") && (in_tunnel() || at_roll_switch());
    return curls ? 0 : dy;
  }

  void find_moves() {
    FieldNames fields;
    if (is.x.whole() != now.own_x) fields.emplace_back("x");
    if (pushed_down() != 0) fields.emplace_back("y");
    give(is.held ? "hold" : is.on_object ? "carry" : "push", std::move(fields));
  }

  // He balances at an object's edge, and an object that he has stopped pushing restarts his walk.
  void find_pose() {
    constexpr std::array<u8, 4> balancing{0x06, 0x0C, 0x1D, 0x1E};
    const bool balances = was.on_object && std::ranges::count(balancing, now.animation) > 0;
    const bool let_go =
        any_actor([](const Actor& actor, const Actor& after) { return actor.pushed && !after.pushed; });
    const bool turned = ((now.status ^ now.own_status) & facing_bit) != 0;
    if (balances || turned) give("pose", {"facing_left"});
    if (balances || let_go) give("pose", {"stance", "stance_time"});
  }

  bool in_tunnel() const {
    return std::ranges::any_of(zones_, [&](const Zone& zone) {
      return zone.kind == static_cast<int>(ZoneId::tunnel) && zone.box.overlaps({now.own_x, now.own_y, 1, 1});
    });
  }

  // The box around all that he passed through since his own move of the frame before.
  Box swept() const {
    const auto [left, right] = std::minmax({before.own_x, was.x.whole(), now.own_x, is.x.whole()});
    const auto [top, bottom] = std::minmax({before.own_y, was.y.whole(), now.own_y, is.y.whole()});
    return {left, top, right - left + 1, bottom - top + 1};
  }

  bool at_roll_switch() const {
    return is.charging && std::ranges::any_of(zones_, [&](const Zone& zone) {
             return zone.kind == static_cast<int>(ZoneId::roll_switch) && zone.box.overlaps(swept());
           });
  }

  // A switch is an object, which runs in its turn among the others. Its outcome is given if one of them has
  // acted on him there, if it is not loaded, or if he met two switches at once.
  void find_switches() {
    const bool disturbed = !given_.empty() || before.moved() || was.held;
    if (was.layer != is.layer && (disturbed || is.on_object)) give("path", {"layer"});
    const Box path = swept();
    int met = 0;
    for (const Zone& zone : zones_) {
      if (zone.kind < static_cast<int>(ZoneId::path_switch) || !zone.box.overlaps(path)) continue;
      const bool chooses_path = zone.kind == static_cast<int>(ZoneId::path_switch);
      const bool loaded = any_actor([&](const Actor& actor, const Actor&) {
        return actor.id == (chooses_path ? path_switch_id : roll_switch_id) && actor.routine != 0 &&
               actor.x == zone.box.x + zone.box.width / 2 && actor.y == zone.box.y + zone.box.height / 2;
      });
      if (++met == 1 && loaded && !disturbed) continue;
      give("path", {chooses_path ? "layer" : "charging"});
      if (!chooses_path && (now.own_status & rolling_bit) == 0) give("path", {"rolling", "compact", "y"});
    }
  }

  void find_first_game_effects() {
    if (was.sticks != is.sticks && !own_jump()) give("wheel", {"sticks"});
    const auto loop = [](const Zone& zone) { return zone.kind == static_cast<int>(ZoneId::loop); };
    if (given("hurt") && std::ranges::any_of(zones_, loop)) give("path", {"layer"});
    const bool disturbed = std::ranges::any_of(given_, [](std::string_view name) { return name != "x"; });
    if (!is.limits.wraps || (!disturbed && was.limits.bottom == is.limits.bottom)) return;
    constexpr int fastest_scroll = 16;
    const bool at_seam =
        (was.camera.y >= map_height - fastest_scroll || was.camera.y <= top_of_wrap + fastest_scroll) &&
        (now.own_y < 0 || now.own_y >= map_height);
    FieldNames fields{"camera_y"};
    if (is.on_object) fields.emplace_back("look");
    if (at_seam) fields.emplace_back("y");
    give("scroll", std::move(fields));
  }

  Recording& recording_;
  const Game& game_;
  const Layout& layout_;
  const std::vector<Zone>& zones_;
  FieldNames given_;
};

}  // namespace

void add_object_events(Recording& recording, const Layout& layout, const std::vector<Zone>& zones,
                       const Snapshot& before, const Snapshot& now) {
  Signs(recording, layout, zones, Change(before, now)).read();
}

}  // namespace hbx::sonic
