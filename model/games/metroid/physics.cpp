// One frame of Metroid: the order of its parts, and what the buttons do in each of Samus's actions.
#include "model/games/metroid/body.hpp"
#include "model/games/metroid/objects.hpp"

namespace hbx::metroid {
namespace {

constexpr int sideways = Pad::left | Pad::right;
constexpr int run_acceleration = 0x30;  // 1/256 px
constexpr int leap_top_speed = 0x12;    // 1/16 px
constexpr int jump_speed = -4;
constexpr int jump_gravity = 0x18;
constexpr int somersault_height = 24;
constexpr int high_jump_gravity = 0x12;
constexpr int knock_speed = -3;
constexpr int knock_gravity = 0x38;
constexpr int lava_surface = 216;
constexpr int shortest_jump = 32;
constexpr int uncurl_lift = 11;
constexpr int first_repeat = 32;
constexpr int next_repeat = 8;

// These are the frames for which a picture is shown.
constexpr int slow_pictures = 4;
constexpr int brisk_pictures = 3;
constexpr int fast_pictures = 2;
constexpr int turning_picture = 8;

// Right wins over Left.
Facing way_of(Pad pad) { return pad.any(Pad::right) ? Facing::right : Facing::left; }

class Samus {
 public:
  explicit Samus(World& world)
      : world_(world), s(world.s), tick_(world.tick), held_(tick_.pad), drawn_radius_(s.radius) {}

  void play() {
    read_pad();
    const Action begun = s.action;
    if (begun == Action::door) {
      walk_through_door(world_);
      return suffer();
    }
    move(act());
    if (begun == Action::stand) leave_stand();
    if (begun == Action::aim) leave_aim();
  }

  bool selects() const { return selects_; }

 private:
  bool airborne() const { return s.gravity != 0; }
  bool rising() const { return s.vy.raw < 0; }

  // Any change of the other buttons makes a held B count as pressed anew. A timer does so for B and Select.
  void read_pad() {
    const bool same_menu = s.menu == s.menu_held;
    const Pad before = held_ == Pad(s.held) && same_menu ? held_ : Pad(s.held).without(Pad::b);
    pressed_ = held_.without(before.bits);
    firing_ = pressed_.any(Pad::b);
    selects_ = (s.menu & ~s.menu_held & menu::select) != 0;
    s.held = static_cast<u8>(held_.bits);
    s.menu_held = s.menu;
    if (held_ != before || !same_menu) {
      s.repeat_timer = first_repeat;
    } else if (--s.repeat_timer == 0) {
      s.repeat_timer = next_repeat;
      firing_ = held_.any(Pad::b);
      selects_ = (s.menu & menu::select) != 0;
      if (firing_) tick_.note(Rule::fire_repeat);
    }
  }

  // These are her actions. From `stand` and `aim` she takes up a new one only after the frame's move.
  // Each returns the frames for which its next picture is shown.

  int act() {
    switch (s.action) {
      case Action::run: return airborne() ? leap() : run();
      case Action::jump:
      case Action::aimed_jump: return fly();
      case Action::roll: return roll();
      case Action::aim: return aim();
      default: return stand();
    }
  }

  int stand() {
    if (held_ != Pad{}) halt();
    if (held_.any(sideways | Pad::down)) {
      choose_run_or_roll();
    } else if (pressed_.any(Pad::up)) {
      s.action = Action::aim;
    }
    if (firing_) fire();
    if (pressed_.any(Pad::a)) s.action = Action::jump;
    return slow_pictures;
  }

  void leave_stand() {
    if (s.action == Action::jump) take_off(Stance::jump, Rule::standing_jump);
    if (s.action == Action::aim) come_to_rest(Action::aim, Stance::aim);
    start_run_or_roll();
  }

  int aim() {
    tick_.note(Rule::aim);
    if (!held_.any(Pad::up)) s.action = Action::stand;
    if (held_.any(sideways | Pad::down)) choose_run_or_roll();
    const bool aims_into_run = s.action == Action::run && held_.any(Pad::up);  // That has no firing picture.
    if (firing_) aims_into_run ? shoot(world_, true) : fire();
    if (pressed_.any(Pad::a)) s.action = Action::aimed_jump;
    return slow_pictures;
  }

  void leave_aim() {
    if (s.action == Action::aimed_jump) take_off(Stance::aimed_jump, Rule::aimed_jump);
    if (s.action == Action::stand) halt();
    start_run_or_roll();
  }

  int run() {
    if (s.on_lift == 0) push(s.facing);
    const Stance fitting = held_.any(Pad::up) ? Stance::aimed_run : Stance::run;
    if (fitting == Stance::aimed_run) tick_.note(Rule::aimed_run);
    if (s.stance != fitting) {
      tick_.note(Rule::run_frame_lost);
      show(fitting);
      return brisk_pictures;
    }
    rebound();
    if (pressed_.any(Pad::a)) {
      take_off(Stance::jump, Rule::running_jump);
      s.top_speed = leap_top_speed;
    } else {
      if (firing_) fire();
      steer_run();
    }
    return brisk_pictures;
  }

  // She is in the air with the action `run`.
  int leap() {
    shape_leap();
    if (s.stance == Stance::run) s.stance = Stance::jump;
    if (jumps_in_lava()) {
      s.top_speed = leap_top_speed;
      return brisk_pictures;
    }
    steer_leap();
    if (firing_) fire_in_air();
    rebound();
    return fast_pictures;
  }

  // She is in a jump from rest.
  int fly() {
    cut_jump();
    steer_jump();
    rebound();
    if (held_.any(Pad::up)) {
      s.stance = Stance::aimed_jump;
      s.action = Action::aimed_jump;
    }
    if (firing_) fire_in_air();
    if (!jumps_in_lava() && !airborne()) halt();
    return brisk_pictures;
  }

  int roll() {
    if (pressed_.any(Pad::up | Pad::a) && !held_.any(Pad::down) && uncurl()) return slow_pictures;
    if (pressed_.any(sideways)) {
      tick_.note(Rule::roll_turn);
      s.facing = way_of(pressed_);
      show(Stance::ball);
    }
    push(s.facing);
    rebound();
    if (firing_) lay_bomb(world_);
    if (!held_.any(sideways)) {
      if (s.vx.raw != 0) tick_.note(Rule::roll_stop);
      stop_sideways();
    }
    return fast_pictures;
  }

  // These act on the ground.

  void choose_run_or_roll() {
    s.action = held_.any(sideways) ? Action::run : Action::roll;
    if (s.action == Action::run) s.facing = way_of(held_);
  }

  void start_run_or_roll() {
    if (s.action == Action::roll) return curl();
    if (s.action != Action::run) return;
    tick_.note(Rule::start_run);
    start_run();
  }

  // From anything but plain standing she starts in the aimed run, which costs her the next frame's buttons.
  void start_run() {
    if (s.stance != Stance::stand && s.stance != Stance::aim) s.picture_timer = 0;
    s.stance = s.stance == Stance::stand ? Stance::run : Stance::aimed_run;
    push(s.facing);
  }

  void steer_run() {
    if (!held_.any(sideways)) {
      tick_.note(Rule::stop);
      halt();
    } else if (way_of(held_) != s.facing) {
      tick_.note(Rule::turn);
      s.facing = way_of(held_);
      start_run();
    }
  }

  void curl() {
    if ((s.gear & gear::morph_ball) == 0 || airborne()) {
      tick_.note(Rule::curl_refused);
      s.action = Action::stand;
      return;
    }
    tick_.note(Rule::curl);
    s.stance = Stance::ball;
    s.curl = upright_pictures_in_curl;
    push(s.facing);
  }

  // The box is made taller for the test, and stays so until she is next drawn, whatever the test finds.
  bool uncurl() {
    s.radius = static_cast<u8>(s.radius + uncurl_reach);
    Body body(world_);
    if (body.ceiling()) {
      tick_.note(Rule::uncurl_refused);
      return false;
    }
    tick_.note(body.head_on_boundary() ? Rule::uncurl : Rule::uncurl_untested);
    world_.move(world_.samus, 0, -uncurl_lift);
    s.vy.set(0);
    halt();
    return true;
  }

  void halt() {
    if (held_.any(Pad::up)) return come_to_rest(Action::aim, Stance::aim);
    come_to_rest(Action::stand, Stance::stand);
  }

  void come_to_rest(Action action, Stance stance) {
    s.action = action;
    show(stance);
    stop_sideways();
  }

  void push(Facing way) { s.acceleration = way == Facing::right ? run_acceleration : -run_acceleration; }

  void stop_sideways() {
    s.vx.set(0);
    s.acceleration = 0;
  }

  // A door, a lift or a frozen enemy that she overlapped on the last frame turns back her push towards it.
  void rebound() {
    if (s.contact == Side::none || (s.contact == Side::left ? s.acceleration > 0 : s.acceleration < 0))
      return;
    tick_.note(Rule::rebound);
    s.acceleration = static_cast<i8>(-s.acceleration);
    s.vx.set(0);
  }

  // These act in the air.

  bool jumps_in_lava() {
    if (s.in_lava == 0 || !pressed_.any(Pad::a)) return false;
    take_off(Stance::jump, Rule::lava_jump);
    return true;
  }

  void take_off(Stance stance, Rule rule) {
    tick_.note(airborne() && rule != Rule::lava_jump ? Rule::jump_from_air : rule);
    s.stance = stance;
    s.picture_timer = slow_pictures;
    s.risen = 0;
    s.vy.set_whole(jump_speed);
    const bool high = (s.gear & gear::high_jump) != 0;
    if (high) tick_.note(Rule::high_jump);
    s.gravity = high ? high_jump_gravity : jump_gravity;
  }

  void cut_jump() {
    if (!rising() || s.risen < shortest_jump || held_.any(Pad::a)) return;
    tick_.note(Rule::jump_cut);
    s.vy.set(0);
  }

  // `risen` is a byte, so far below the take-off counts as far above it.
  void shape_leap() {
    if (s.risen < somersault_height) {
      if (rising()) return;
      if (s.stance == Stance::somersault) tick_.note(Rule::somersault_ends);
      s.stance = Stance::jump;
    } else if (rising()) {
      if (s.stance == Stance::jump) tick_.note(Rule::somersault);
      if (s.stance != Stance::firing_jump) s.stance = Stance::somersault;
      if (s.risen >= shortest_jump && held_.any(Pad::up)) {
        tick_.note(Rule::somersault_aim);
        s.stance = Stance::aimed_jump;
      }
      cut_jump();
    }
  }

  void steer_leap() {
    if (held_.any(sideways)) {
      tick_.note(s.stance == Stance::somersault ? Rule::somersault_steer : Rule::leap_steer);
      push(way_of(held_));
      if (s.stance == Stance::somersault) return;
      s.facing = way_of(held_);
      show(Stance::jump);
    } else if (s.stance == Stance::jump) {
      tick_.note(Rule::leap_stop);
      stop_sideways();
    }
  }

  void steer_jump() {
    if (!held_.any(sideways)) return s.vx.set_whole(0);
    const Facing way = way_of(held_);
    tick_.note(way == s.facing ? Rule::jump_steer : Rule::jump_turn);
    if (way != s.facing) s.picture_timer = turning_picture;
    s.facing = way;
    s.vx.set_whole(way == Facing::right ? 1 : -1);
  }

  // Firing changes her animation, whether or not a shot comes out.

  void fire() {
    tick_.note(Rule::fire);
    shoot(world_, held_.any(Pad::up));
    s.picture_timer = 0;
  }

  void fire_in_air() {
    tick_.note(Rule::fire_in_air);
    shoot(world_, s.stance == Stance::aimed_jump);
    if (s.stance != Stance::aimed_jump) return show(Stance::firing_jump);
    if (s.action != Action::run) s.picture_timer = 0;
  }

  void show(Stance stance) {
    s.stance = stance;
    s.picture_timer = 0;
    s.curl = 0;
  }

  void animate(int frames_per_picture) {
    if (s.picture_timer != 0 && --s.picture_timer != 0) return;
    s.picture_timer = static_cast<u8>(frames_per_picture);
    s.unseen = 0;
    drawn_radius_ = s.stance == Stance::ball && s.curl == 0 ? ball_radius : upright_radius;
    if (s.curl != 0) --s.curl;
  }

  // These act when she is hurt.

  void suffer() {
    s.contact = Side::none;
    if (s.hit != Side::none) {
      tick_.note(Rule::knock_back);
      s.blink = blink_frames;
      s.flickers = s.blast == Blast::none ? 1 : 0;
      s.knock = s.blast == Blast::centred ? Side::none : s.hit;
      s.hit = Side::none;
      s.vy.set_whole(knock_speed);
      s.gravity = knock_gravity;
    }
    if (s.blink == 0) return;
    if (s.knock != Side::none) slide(s.blink / 16);
    --s.blink;
    if (s.flickers != 0 && s.clock % 2 == 0) {
      tick_.note(Rule::flicker);
      s.picture_timer = 0;
      s.unseen = 1;
    }
  }

  // A knock loses 1 px a frame of its speed every 16 frames. Below 3, any push of her own overrules it.
  void slide(int speed) {
    constexpr int irresistible = 3;
    if (speed < irresistible) {
      if (s.acceleration != 0) return tick_.note(Rule::knock_overruled);
      s.vx.set(0);
    }
    tick_.note(Rule::knock_slide);
    s.vx.set_whole(s.knock == Side::left ? -speed : speed);
  }

  // The bottom of every corridor is lava, whatever its tiles are.
  void test_lava() {
    s.in_lava = world_.horizontal() && world_.samus.y > lava_surface ? 1 : 0;
    if (s.in_lava == 0) return;
    tick_.note(Rule::lava);
    s.knock = Side::none;
    s.blink = blink_frames;
  }

  // She moves with the last frame's box, and gets the new picture's afterwards, if that is drawn.
  void move(int frames_per_picture) {
    animate(frames_per_picture);
    suffer();
    test_lava();
    Body body(world_);
    body.move_vertically();
    if (body.move_sideways() && !airborne() && s.action != Action::roll) {
      tick_.note(Rule::wall_stop);
      halt();
    }
    if (s.unseen != 0) {
      if (drawn_radius_ != s.radius) tick_.note(Rule::flicker_keeps_box);
      return;
    }
    if (drawn_radius_ == ball_radius && s.radius == upright_radius) tick_.note(Rule::shrink);
    s.radius = drawn_radius_;
  }

  World& world_;
  State& s;
  Tick& tick_;
  Pad held_;
  Pad pressed_;
  bool firing_ = false;
  bool selects_ = false;
  u8 drawn_radius_;
};

// These hits and contacts act on her next frame. A hit from a block that grew back now counts as an enemy's.
void test_contacts(World& world) {
  State& s = world.s;
  s.blast = Blast::none;
  for (std::size_t index = 0; index < s.doors.size(); ++index) {
    if (s.doors[index].phase == Door::shut) test_door(world, index);
  }
  for (std::size_t index = s.shots.size(); index-- > 0;) {
    if (s.shots[index].kind == Shot::bomb_blast) test_bomb(world, s.shots[index]);
  }
}

// The other table lies along the way that the view scrolls, wherever its room is in the level.
u32 touched_objects(const World& world) {
  const State& s = world.s;
  u32 touched = 0;
  for (u32 bit = 1; const Object& object : world.tick.stage.objects) {
    Box box = object.box.moved(-s.x.whole(), -s.y.whole());
    if (const std::optional<Place> centre = world.centre_of(object.box)) {
      const auto [dx, dy] = world.from_samus(*centre);
      box = {dx - box.width / 2, dy - box.height / 2, box.width, box.height};
    }
    if (box.overlaps(box_of(s.radius))) touched |= bit;
    bit <<= 1;
  }
  return touched & ~world.objects_dropped;
}

void play_frame(State& s, Tick& tick) {
  World world(s, tick);
  if (s.transit != Transit::none) {
    scroll_through_door(world);
    scroll_through_door(world);
  }
  for (Shot& shot : s.shots) {
    if (shot.kind != Shot::none) update_shot(world, shot);
  }
  Samus samus(world);
  samus.play();
  if (s.on_lift != 0 && s.lift != Lift::none && tick.pad.any(s.lift == Lift::up ? Pad::up : Pad::down)) {
    tick.note(Rule::ride_lift);
    tick.end = "lift";
  }
  if (world.doorway != Doorway::none && s.transit == Transit::none) enter_door(world);
  for (std::size_t index = s.doors.size(); index-- > 0;) {
    if (s.doors[index].phase != Door::none) update_door(world, index);
  }
  const bool goes_on = update_blocks(world);
  goes_on ? test_contacts(world) : tick.note(Rule::block_ends_frame);
  if (goes_on && samus.selects() && s.missiles != 0) {
    tick.note(Rule::switch_weapon);
    s.missile_mode ^= 1;
  }
  s.clock = (s.clock + 1) & 3;
  world.finish();
  const bool touches = goes_on && !tick.stage.objects.empty() && s.blink == 0;
  s.touch = touches ? touched_objects(world) : 0;
}

struct Physics {
  using State = metroid::State;

  static State rest(int player, const Stage& /*stage*/) {
    constexpr std::array<u8, 3> gear_of{0, gear::morph_ball,
                                        gear::morph_ball | gear::bombs | gear::high_jump | gear::long_beam};
    State state;
    state.gear = gear_of.at(static_cast<std::size_t>(player));
    return state;
  }
  static void step(State& state, Tick& tick) { play_frame(state, tick); }
  static std::size_t pose(const State& state, int /*player*/) { return state.radius == ball_radius ? 1 : 0; }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::metroid
