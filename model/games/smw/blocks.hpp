// The cells of Super Mario World that change: coins, ? blocks and turn blocks.
#pragma once

#include "model/games/smw/state.hpp"

namespace hbx::smw {

class Blocks {
 public:
  Blocks(State& state, Tick& tick) : s(state), tick_(tick) {}

  // These three are given a pixel of the cell.
  void take_coin(int x, int y) {
    tick_.note(Rule::coin);
    change(tick_.stage.column_of(x), tick_.stage.row_of(y), Stage::empty);
  }

  void shatter(int x, int y) {
    tick_.note(Rule::turn_block_broken);
    change(tick_.stage.column_of(x), tick_.stage.row_of(y), Stage::empty);
  }

  // The cell itself stays as it is until advance().
  void hit(int x, int y, Bounce::Kind kind) {
    tick_.note(kind == Bounce::Kind::turn ? Rule::turn_block_hit : Rule::question_hit);
    Bounce& bounce = claim_slot();
    bounce.kind = kind;
    bounce.timer = bounce_frames;
    bounce.column = static_cast<u16>(tick_.stage.column_of(x));
    bounce.row = static_cast<u16>(tick_.stage.row_of(y));
    if (kind == Bounce::Kind::turn) bounce.spin_timer = spin_frames;
  }

  // After the player's part of the frame.
  void advance() {
    for (std::size_t slot = bounce_slots; slot-- > 0;) {
      if (s.bounces[slot].kind != Bounce::Kind::none) advance(s.bounces[slot]);
    }
  }

 private:
  static constexpr u8 spin_frames = 255;

  void change(int column, int row, Tile symbol) {
    if (!tick_.stage.has(column, row)) return;
    s.cell_changes += change_checksum(column, row, tick_.stage.cell(column, row), symbol);
    tick_.stage.set(column, row, symbol);
  }

  // An evicted ? block is forgotten, and stays an unseen solid.
  Bounce& claim_slot() {
    for (std::size_t slot = bounce_slots; slot-- > 0;) {
      if (s.bounces[slot].kind == Bounce::Kind::none) return s.bounces[slot];
    }
    tick_.note(Rule::slot_evicted);
    s.evicted_slot = static_cast<u8>((s.evicted_slot + bounce_slots - 1) % bounce_slots);
    Bounce& evicted = s.bounces[s.evicted_slot];
    if (evicted.kind == Bounce::Kind::turn) change(evicted.column, evicted.row, tile::turn);
    return evicted;
  }

  void advance(Bounce& bounce) {
    if (bounce.timer == bounce_frames) begin(bounce);
    if (bounce.timer > 0) --bounce.timer;
    if (bounce.kind == Bounce::Kind::turn) {
      spin(bounce);
    } else if (bounce.timer == 0) {
      tick_.note(Rule::question_used);
      settle(bounce, tile::used);
    }
  }

  void begin(const Bounce& bounce) {
    change(bounce.column, bounce.row, tile::unseen);
    if (bounce.kind == Bounce::Kind::question &&
        tick_.stage.cell(bounce.column, bounce.row - 1) == tile::coin) {
      tick_.note(Rule::coin_made_solid);
      change(bounce.column, bounce.row - 1, tile::unseen);
    }
  }

  void spin(Bounce& bounce) {
    if (bounce.timer == 1) {
      tick_.note(Rule::turn_block_spins);
      change(bounce.column, bounce.row, tile::spinning);
    }
    if (bounce.spin_timer > 0) {
      --bounce.spin_timer;
    } else {
      tick_.note(Rule::turn_block_closes);
      settle(bounce, tile::turn);
    }
  }

  void settle(Bounce& bounce, Tile symbol) {
    change(bounce.column, bounce.row, symbol);
    bounce.kind = Bounce::Kind::none;
  }

  State& s;
  Tick& tick_;
};

}  // namespace hbx::smw
