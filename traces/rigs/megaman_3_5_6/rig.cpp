#include "traces/rigs/megaman_3_5_6/rig.hpp"

#include "model/games/megaman_3_5_6/moves.hpp"

namespace hbx::slide_era {
namespace {

constexpr int screens = 4;
constexpr int screen_width = 256;
constexpr int screen_blocks = 8;  // along each side

// Bit n of a block's number says whether its quarter n is solid, counting along the top and then the bottom.
u8 block_at(const Stage& stage, int column, int row) {
  int block = 0;
  for (int quarter = 0; quarter < 4; ++quarter) {
    if (stage.cell(2 * column + quarter % 2, 2 * row + quarter / 2) != Stage::empty) block |= 1 << quarter;
  }
  return static_cast<u8>(block);
}

}  // namespace

SlideEraRig::SlideEraRig(Machine& machine, const Game& game, const HostLevel& level,
                         const Addresses& addresses, RamMap own)
    : Rig(machine, game,
          [this, &addresses, &own] {
            own.push_back(ram::bytes("x", {addresses.x.begin(), addresses.x.end()}));
            own.push_back(ram::signed_bytes("y", {addresses.y.begin(), addresses.y.end()}));
            own.push_back({"vx", [this](Memory&) { return moved_; }});
            own.push_back(ram::bits("jump_held", addresses.pad_held, 0x80));
            return own;
          }()),
      level_(level),
      at_(addresses) {}

void SlideEraRig::enter_level(std::initializer_list<int> presses, const std::function<bool()>& standing) {
  std::array<u8, 64> blocks{};
  for (std::size_t n = 0; n < blocks.size(); ++n) blocks[n] = static_cast<u8>((n / 4) >> (n % 4) & 1);
  machine().patch_rom(level_.blocks, blocks);
  machine().patch_rom(level_.tile_kinds, std::array<u8, 2>{0x00, 0x10});
  machine().patch_rom(level_.spawn_list, std::array<u8, 1>{0xFF});
  if (level_.screen_order != 0) machine().patch_rom(level_.screen_order, std::array<u8, screens>{0, 1, 2, 3});
  Stage flat(tile_size, 0, 0, 64, 15);
  flat.fill({0, 12, 64, 3}, Stage::solid);
  place(flat);

  for (const int button : presses) {
    hold({}, 120);
    hold(button, 4);
  }
  wait_until(standing, 2000, "the level to begin");
  hold({}, 60);
}

void SlideEraRig::leave_entrance() {
  for (int frame = 0; raw_x() < 2 * screen_width * px; ++frame) {
    expect(frame < 600, "the player to walk");
    machine().step(Pad::right);
  }
  hold({}, 30);
  wait_until([&] { return read(at_.busy) == at_.idle; }, 4, "a frame to end");
}

void SlideEraRig::load(const Case& setup) {
  place(setup.stage);
  write_start(setup);
  place_camera(raw_x() / px);
  moved_ = 0;
}

void SlideEraRig::play_frame(Pad pad, Pad understood) {
  const int x = raw_x();
  const u8 count = read(at_.frame_counter);
  // Logic that ends just as a video frame does may or may not miss the next one. So a lag frame can
  // also come before the logic frame.
  for (int pictures = 0; read(at_.frame_counter) == count || read(at_.busy) != at_.idle; ++pictures) {
    expect(pictures < 5, "a frame to end");
    machine().step(pad);
  }
  expect(read(at_.frame_counter) == static_cast<u8>(count + 1), "one logic frame");
  expect(read(at_.pad_held) == nes_pad_byte(understood), "the game to read the buttons sent");
  moved_ = raw_x() - x;
}

void SlideEraRig::place(const Stage& stage) {
  for (int screen = 0; screen < screens; ++screen) {
    for (int row = 0; row < screen_blocks; ++row) {
      std::array<u8, screen_blocks> blocks{};
      int column = screen * screen_blocks;
      for (u8& block : blocks) block = block_at(stage, column++, row);
      machine().patch_rom(level_.map + static_cast<std::size_t>(screen) * level_.screen_stride +
                              static_cast<std::size_t>(row) * level_.row_stride,
                          blocks);
    }
  }
}

int SlideEraRig::raw_x() { return read(at_.x[0]) << 16 | read(at_.x[1]) << 8 | read(at_.x[2]); }

int centred_camera(int x) { return std::clamp(x - screen_width / 2, 0, (screens - 1) * screen_width); }

Pad without_opposing(Pad pad) {
  return pad.opposing() ? pad.without(Pad::up | Pad::down | Pad::left | Pad::right) : pad;
}

int way_of(u8 side) { return (side & 1) - (side >> 1 & 1); }

u8 side_of(std::int64_t way) { return static_cast<u8>(way < 0 ? 2 : way); }

RamField way_field(std::string name, std::vector<u32> addresses) {
  const u32 first = addresses.front();
  return {std::move(name), [first](Memory& memory) { return way_of(memory.read(first)); },
          [addresses = std::move(addresses)](Machine& machine, std::int64_t way) {
            for (const u32 address : addresses) machine.write(address, side_of(way));
          }};
}

RamField stance_field(u32 stance, u32 speed, u32 speed_fraction) {
  return {"state", [=](Memory& memory) { return memory.read(stance); },
          [=](Machine& machine, std::int64_t value) {
            const int pace = static_cast<Stance>(value) == Stance::slide ? slide_speed : walk_speed;
            machine.write(stance, static_cast<u8>(value));
            machine.write(speed, static_cast<u8>(pace / px));
            machine.write(speed_fraction, static_cast<u8>(pace % px));
          }};
}

RamField step_clock_field(u32 animation, u32 picture_index, u32 picture_timer) {
  const auto stepping = [=](Memory& memory) {
    const u8 shown = memory.read(animation);
    return shown == 0x0D || shown == 0x0E;
  };
  return {"step_clock",
          [=](Memory& memory) {
            if (!stepping(memory)) return 0;
            return memory.read(picture_index) * step_picture_frames + memory.read(picture_timer);
          },
          [=](Machine& machine, std::int64_t value) {
            const std::int64_t clock = stepping(machine) ? value : 0;
            machine.write(picture_index, static_cast<u8>(clock / step_picture_frames));
            machine.write(picture_timer, static_cast<u8>(clock % step_picture_frames));
          }};
}

}  // namespace hbx::slide_era
