#include "model/games/smb/blocks.hpp"

namespace hbx::smb {
namespace {

using Outcome = StruckBlock::Outcome;

constexpr u8 frames_between_hits = 16;
constexpr int speed_through_brick = -2;  // px
constexpr u8 coin_brick_intervals = 11;

void change(Blocks& blocks, Stage& stage, int column, int row, Tile symbol) {
  const Tile before = stage.cell(column, row);
  stage.set(column, row, symbol);
  blocks.changes += change_checksum(column, row, before, stage.cell(column, row));
}

void write_back(Blocks& blocks, Tick& tick, StruckBlock& block) {
  tick.note(Rule::write_back);
  change(blocks, tick.stage, block.column - (tick.stage.origin_x() >> 4), block.row,
         StruckBlock::outcome_tiles[static_cast<std::size_t>(block.outcome)]);
  block.due = false;
}

// Returns what a block that bounces becomes.
Outcome bump(Blocks& blocks, Tick& tick, Tile symbol) {
  if (symbol == tile::brick) {
    tick.note(Rule::brick_bump);
    return Outcome::brick;
  }
  if (symbol != tile::coin_brick) {
    tick.note(symbol == tile::hidden ? Rule::hidden_hit : Rule::question_hit);
    return Outcome::used;
  }
  if (!blocks.coins_begun) blocks.coins_timer = coin_brick_intervals;
  blocks.coins_begun = true;
  tick.note(blocks.coins_timer > 0 ? Rule::coin_brick_hit : Rule::coin_brick_spent);
  return blocks.coins_timer > 0 ? Outcome::coin_brick : Outcome::used;
}

}  // namespace

Deed hit_block(State& state, Tick& tick, int column, int row) {
  Blocks& blocks = state.blocks;
  StruckBlock& block = blocks.struck[blocks.next];
  blocks.next ^= 1;
  blocks.timer = frames_between_hits;
  block.column = static_cast<i16>(column + (tick.stage.origin_x() >> 4));
  block.row = static_cast<u8>(row);

  const Tile symbol = tick.stage.cell(column, row);
  if (symbol == tile::brick && state.big) {
    tick.note(Rule::brick_break);
    block.outcome = Outcome::gone;
    block.bounce = 0;
    block.due = true;
    state.vy.set_whole(speed_through_brick);
  } else {
    block.outcome = bump(blocks, tick, symbol);
    block.bounce = StruckBlock::bounce_frames;
    state.vy.set_whole(0);
  }
  change(blocks, tick.stage, column, row, tile::struck);

  if (tick.stage.cell(column, row - 1) != tile::coin) return Deed::hit;
  tick.note(Rule::coin_knocked_off);
  return take_coin(blocks, tick, column, row - 1);
}

Deed take_coin(Blocks& blocks, Tick& tick, int column, int row) {
  change(blocks, tick.stage, column, row, Stage::empty);
  return Deed::coin;
}

// Erasing a coin takes the picture queue's turn, so the queue is still full on the frame after.
void settle_blocks(Blocks& blocks, Tick& tick, Deed deed) {
  bool queue_empty = deed == Deed::none && !blocks.coin_went;
  for (const std::size_t n : {1U, 0U}) {
    StruckBlock& block = blocks.struck[n];
    if (block.due && queue_empty) {
      write_back(blocks, tick, block);
      queue_empty = false;
    } else if (block.due && !tick.fired.has(static_cast<int>(Rule::brick_break))) {
      tick.note(Rule::write_back_waits);
    }
    if (block.bounce > 0 && --block.bounce == 0) block.due = true;
  }
  blocks.coin_went = deed == Deed::coin;
}

}  // namespace hbx::smb
