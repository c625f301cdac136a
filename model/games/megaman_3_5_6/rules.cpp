// The names of the rules of Mega Man 3, 5 and 6.
#include "model/games/megaman_3_5_6/state.hpp"

namespace hbx::slide_era {
namespace {

std::vector<RuleName> common_rules() {
  return {
      {Rule::stand, "stand", "stands idle"},
      {Rule::first_step, "first-step", "a direction moves him once and begins the first step"},
      {Rule::first_step_wait, "first-step-wait", "the first step holds him still"},
      {Rule::begin_run, "begin-run", "a direction held after the first step begins a run"},
      {Rule::run, "run", "runs on"},
      {Rule::turn, "turn", "the other direction is held in a run"},
      {Rule::stop, "stop", "comes to stand"},
      {Rule::leave_ground, "leave-ground", "begins to fall from the ground"},
      {Rule::jump, "jump", "jumps"},
      {Rule::rise, "rise", "rises"},
      {Rule::jump_cut, "jump-cut", "letting go of A ends the rise"},
      {Rule::fall, "fall", "falls"},
      {Rule::fall_limit, "fall-limit", "meets the limit of fall speed"},
      {Rule::steer, "steer", "a direction moves him in the air"},
      {Rule::head_bump, "head-bump", "a ceiling stops his rise"},
      {Rule::land, "land", "lands"},
      {Rule::wall_push_left, "wall-push-left", "a wall pushes him left"},
      {Rule::wall_push_right, "wall-push-right", "a wall pushes him right"},
      {Rule::slide_start, "slide-start", "Down and A begin a slide"},
      {Rule::slide, "slide", "slides on"},
      {Rule::slide_turn, "slide-turn", "the other direction turns him, and tries to end the slide"},
      {Rule::slide_wall, "slide-wall", "a wall tries to end the slide"},
      {Rule::slide_timeout, "slide-timeout", "the timer tries to end the slide"},
      {Rule::slide_off_ledge, "slide-off-ledge", "the slide has run out of floor"},
      {Rule::slide_under_roof, "slide-under-roof", "a roof keeps him sliding"},
  };
}

std::vector<RuleName> particular_rules() {
  return {
      {Rule::opposing_cancel, "opposing-cancel", "opposing directions cancel all four"},
      {Rule::left_wins, "left-wins", "Left and Right together count as Left"},
      {Rule::last_step, "last-step", "letting go in a run begins a step like the first"},
      {Rule::run_on_air, "run-on-air", "still runs, past a ledge"},
      {Rule::slide_refused, "slide-refused", "a wall ahead forbids a slide"},
      {Rule::slide_jump, "slide-jump", "jumps out of a slide"},
      {Rule::slide_cancel, "slide-cancel", "a press of A tries to end the slide"},
      {Rule::shoot, "shoot", "fires"},
      {Rule::shot_refused, "shot-refused", "three shots are out already"},
      {Rule::shot_gone, "shot-gone", "a shot leaves the screen"},
      {Rule::holster, "holster", "puts the gun away"},
      {Rule::holster_restarts_step, "holster-restarts-step", "putting the gun away restarts a step"},
      {Rule::holster_after_slide, "holster-after-slide", "puts away a gun that a slide has hidden"},
      {Rule::gun_holds_pose, "gun-holds-pose", "the gun keeps him in a step that is over"},
      {Rule::camera_lags, "camera-lags", "he is over 8 px ahead of the screen's middle"},
      {Rule::jump_from_air, "jump-from-air", "jumps with no floor under him"},
      {Rule::corner_floor, "corner-floor", "a floor is met by a corner point"},
      {Rule::corner_ceiling, "corner-ceiling", "a ceiling is met by a corner point"},
      {Rule::head_wall, "head-wall", "a wall is met at head height, before the corners are tested"},
      {Rule::last_wall, "last-wall", "a wall is met by the last test"},
      {Rule::double_move, "double-move", "a slide ends, and he moves again in the same frame"},
  };
}

}  // namespace

std::vector<RuleName> rules_named(std::initializer_list<Rule> own) {
  std::vector<RuleName> rules = common_rules();
  for (const RuleName& rule : particular_rules()) {
    if (std::ranges::find(own, static_cast<Rule>(rule.id)) != own.end()) rules.push_back(rule);
  }
  return rules;
}

}  // namespace hbx::slide_era
