#include "traces/rigs/smb/terrain.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace hbx::smb {
namespace {

constexpr int ring_rows = 13;
constexpr int reach = 5;  // columns kept filled on either side; he cannot get that far during a bounce

constexpr u32 queue_choice = 0x0773;
constexpr u8 coin_queue = 6;

using Kind = std::pair<Tile, u8 CellCodes::*>;
constexpr std::array<Kind, 7> kinds{{{Stage::solid, &CellCodes::solid},
                                     {tile::brick, &CellCodes::brick},
                                     {tile::question, &CellCodes::question},
                                     {tile::hidden, &CellCodes::hidden},
                                     {tile::used, &CellCodes::used},
                                     {tile::coin, &CellCodes::coin},
                                     {tile::struck, &CellCodes::struck}}};

u32 cell_address(int column, int row) {
  return static_cast<u32>(((column & 16) == 0 ? 0x0500 : 0x05D0) + (column & 15) + 16 * row);
}

// The game has no count for a bounce. It throws the block up, and ends the bounce when it is down again.
RamField bounce_field(std::string name, u32 slot) {
  constexpr u8 bouncing = 1;
  constexpr int launch = -0x200;
  constexpr int gravity = 0x50;
  const u32 state = 0x26 + slot;
  const RamField speed = ram::signed_bytes({}, {0xA8 + slot, 0x043C + slot});
  const RamField height = ram::bytes({}, {0xBE + slot, 0xD7 + slot, 0x041F + slot});
  return {std::move(name),
          [=](Memory& memory) -> std::int64_t {
            if (memory.read(state) != bouncing) return 0;
            return StruckBlock::bounce_frames - (speed.read(memory) - launch) / gravity;
          },
          [=](Machine& machine, std::int64_t left) {
            constexpr int mid_screen = 0x18000;
            const std::int64_t done = StruckBlock::bounce_frames - left;
            machine.write(state, left > 0 ? bouncing : 0);
            speed.write(machine, launch + gravity * done);
            height.write(machine, mid_screen + launch * done + gravity * done * (done - 1) / 2);
          }};
}

RamField column_field(std::string name, u32 slot) {
  const u32 page = 0x03EA + slot;
  const u32 place_in_ring = 0x03E6 + slot;
  return {std::move(name),
          [=](Memory& memory) -> std::int64_t {
            return memory.read(page) * 16 + (memory.read(place_in_ring) & 15);
          },
          [=](Machine& machine, std::int64_t column) {
            machine.write(page, static_cast<u8>(column / 16));
            machine.write(place_in_ring, static_cast<u8>(cell_address(static_cast<int>(column), 0)));
          }};
}

RamField outcome_field(std::string name, u32 slot, const CellCodes& codes) {
  const u32 address = 0x03E8 + slot;
  const std::array<u8, 3> outcomes{0, codes.brick, codes.used};
  return {std::move(name),
          [=](Memory& memory) -> std::int64_t {
            return std::ranges::find(outcomes, memory.read(address)) - outcomes.begin();
          },
          [=](Machine& machine, std::int64_t outcome) {
            machine.write(address, outcomes.at(static_cast<std::size_t>(outcome)));
          }};
}

}  // namespace

u8 CellCodes::code_of(Tile symbol) const {
  if (symbol == Stage::empty) return 0;
  const auto* const kind = std::ranges::find(kinds, symbol, &Kind::first);
  return kind == kinds.end() ? solid : this->*kind->second;
}

Tile CellCodes::symbol_of(u8 code) const {
  for (const auto& [symbol, member] : kinds) {
    if (this->*member == code) return symbol;
  }
  return code == 0 ? Stage::empty : '\0';
}

void CellRing::load(const Stage& stage, int player_x) {
  stage_ = stage;
  plain_ = stage.plain();
  centre_ = player_x / 16;
  for (int column = centre_ - reach; column <= centre_ + reach; ++column) place_column(column);
}

void CellRing::follow(int player_x) {
  while (centre_ < player_x / 16) place_column(++centre_ + reach);
  while (centre_ > player_x / 16) place_column(--centre_ - reach);
}

u32 CellRing::read_changes() {
  if (plain_) return 0;
  u32 checksum = 0;
  for (int column = centre_ - reach; column <= centre_ + reach; ++column) {
    for (int row = 0; row < ring_rows; ++row) {
      const Tile before = stage_.cell(column, row);
      const u8 code = machine_.read(cell_address(column, row));
      if (code == codes_.code_of(before)) continue;
      stage_.set(column, row, codes_.symbol_of(code));
      checksum += change_checksum(column, row, before, stage_.cell(column, row));
    }
  }
  return checksum;
}

void CellRing::place_column(int column) {
  for (int row = 0; row < ring_rows; ++row) {
    machine_.write(cell_address(column, row), codes_.code_of(stage_.cell(column, row)));
  }
}

RamMap block_ram_map(const CellCodes& codes) {
  RamMap map{
      ram::bytes("hit_timer", {0x0784}),
      ram::bytes("next_block", {0x03EE}),
      {"coin_went",
       [](Memory& memory) -> std::int64_t { return memory.read(queue_choice) == coin_queue ? 1 : 0; },
       [](Machine& machine, std::int64_t went) {
         machine.write(queue_choice, went != 0 ? coin_queue : 0);
         machine.write(0x0341, 0);  // the coin's own queue is empty
       }},
  };
  for (const u32 slot : {0U, 1U}) {
    const std::string name = "block" + std::to_string(slot);
    map.push_back(bounce_field(name + "_bounce", slot));
    map.push_back(ram::bytes(name + "_due", {0x03EC + slot}));
    map.push_back(column_field(name + "_column", slot));
    map.push_back(ram::bits(name + "_row", 0x03E4 + slot, 0xF0));
    map.push_back(outcome_field(name + "_outcome", slot, codes));
  }
  return map;
}

void trim_picture_queue(Machine& machine) {
  if (machine.read(queue_choice) != coin_queue) return;
  // Its length, then one blank tile for the top left of the screen, then the end mark.
  constexpr std::array<u8, 6> queue{4, 0x20, 0x00, 1, 0x24, 0};
  for (u32 n = 0; n < queue.size(); ++n) machine.write(0x0300 + n, queue[n]);
}

}  // namespace hbx::smb
