// Space Invaders (arcade, 1978): the cannon and its shot, which is tested against the lit pixels of the
// screen. The facts come from github.com/topherCantrell/computerarcheology and from recordings of the game.
#pragma once

#include "model/game.hpp"

namespace hbx::invaders {

constexpr Box field{32, 176, 224, 40};  // the pixels that a stage may light
constexpr u8 cannon_least_x = 48;
constexpr u8 cannon_most_x = 217;
constexpr int muzzle_dx = 8;
constexpr int top_y = 39;  // where a shot that has hit nothing bursts
constexpr int shot_length = 4;
constexpr int shot_speed = 4;
constexpr u8 burst_turns = 16;

enum class Shot : u8 { none, asked_for, flying, bursting };

// What a stage's lit pixels come to.
struct Tally {
  u16 lit = 0;
  u32 checksum = 0;

  // `change` is 1 for a pixel that lights up, and -1 for one that goes dark.
  constexpr void count(int x, int y, int change) {
    const u32 spread = static_cast<u32>(y * 256 + x) * 0x9E3779B1;
    lit = static_cast<u16>(lit + change);
    checksum += (spread ^ spread >> 15) * static_cast<u32>(change);
  }
};

struct State {
  u8 x = 48;  // where the shot waits while there is none
  u8 y = 215;
  Shot shot = Shot::none;
  u8 burst_timer = burst_turns;
  bool fire_latch = false;
  u8 cannon_x = cannon_least_x;
  i8 cannon_step = 0;
  Tally pixels;
};

enum class Rule : u8 {
  move_left,
  move_right,
  edge_left,
  edge_right,
  right_wins,
  fire,
  fire_latched,
  untested_overlap,
  fly,
  hit,
  miss,
  burst,
  erode,
  burst_ends,
  two_turns,
};

std::shared_ptr<const Model> make_physics();
void invent_case(Case& setup, Random& random);

}  // namespace hbx::invaders
