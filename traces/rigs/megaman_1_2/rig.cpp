#include "traces/rigs/megaman_1_2/rig.hpp"

#include <algorithm>
#include <utility>

namespace hbx::first_era {
namespace {

constexpr int columns = 64;
constexpr int rows = 15;
constexpr std::size_t block_count = 256;
constexpr std::size_t quarters = 4;  // top left, bottom left, top right, bottom right

}  // namespace

// A block has four tiles, each with a 2-bit code, and this numbers each block by those four codes. The game
// keeps a byte for each tile, and reads the code from its two highest bits.
void prepare_level(Machine& machine, const LevelLayout& layout) {
  std::array<u8, block_count * quarters> blocks{};
  for (std::size_t n = 0; n < blocks.size(); ++n) {
    blocks[n] = static_cast<u8>((n / quarters) >> (2 * (n % quarters)) << 6);
  }
  machine.patch_rom(layout.blocks, blocks);
  Stage flat(16, 0, 0, columns, rows);
  flat.fill({0, 12, columns, 3}, Stage::solid);
  place_stage(machine, layout, flat);
}

void place_stage(Machine& machine, const LevelLayout& layout, const Stage& stage) {
  std::string symbols{Stage::empty, Stage::solid};  // A tile's code is its index here.
  std::array<u8, 256> map{};
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < rows; ++row) {
      const auto symbol = static_cast<char>(stage.cell(column, row));
      if (symbol == Stage::empty) continue;
      if (symbols.find(symbol) == std::string::npos) symbols += symbol;
      const int block = column / 2 * 8 + row / 2;
      const int quarter = column % 2 * 2 + row % 2;
      map.at(static_cast<std::size_t>(block)) |= static_cast<u8>(symbols.find(symbol) << (2 * quarter));
    }
  }
  if (symbols.size() > 4) throw Error("a level of this game has at most two special kinds of tile");
  symbols.resize(4, Stage::empty);
  const std::array kinds{static_cast<u8>(layout.tiles.find(symbols[2])),
                         static_cast<u8>(layout.tiles.find(symbols[3]))};
  machine.patch_rom(layout.map, map);
  machine.patch_rom(layout.kinds, kinds);
}

u8 buttons_byte(Pad pad) { return static_cast<u8>((pad.bits << 4) | ((pad.bits >> 4) & 3)); }

int centred_camera(int x) { return std::clamp(x - 128, 0, 768); }

RamField buttons_field(std::string name, u32 address) {
  return {std::move(name),
          [=](Memory& memory) -> std::int64_t {
            const u8 byte = memory.read(address);
            return (byte >> 4) | ((byte & 3) << 4);
          },
          [=](Machine& machine, std::int64_t bits) {
            machine.write(address, buttons_byte(static_cast<int>(bits)));
          }};
}

RamField coded_field(std::string name, u32 address, std::vector<u8> codes) {
  auto read = [address, codes](Memory& memory) -> std::int64_t {
    return std::ranges::find(codes, memory.read(address)) - codes.begin();
  };
  auto write = [address, codes = std::move(codes)](Machine& machine, std::int64_t place) {
    machine.write(address, codes.at(static_cast<std::size_t>(place)));
  };
  return {std::move(name), std::move(read), std::move(write)};
}

RamField velocity_field(std::string name, const RamField& speed, const RamField& heading_right) {
  return {std::move(name), [size = speed.read, right = heading_right.read](Memory& memory) {
            return right(memory) != 0 ? size(memory) : -size(memory);
          }};
}

RamField followed_by(RamField field, std::function<void(Machine&, std::int64_t)> more) {
  field.write = [first = field.write, more = std::move(more)](Machine& machine, std::int64_t value) {
    first(machine, value);
    more(machine, value);
  };
  return field;
}

}  // namespace hbx::first_era
