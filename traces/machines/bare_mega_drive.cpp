#include "traces/machines/bare_mega_drive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "traces/machines/cpu_68000.hpp"
#include "traces/machines/pad_bytes.hpp"

namespace hbx {
namespace {

constexpr u32 work_ram_start = 0xFF0000;
constexpr u32 work_ram_size = 0x10000;
constexpr std::size_t largest_cartridge = 0x400000;
constexpr u32 vblank_level = 6;

constexpr u32 version_port = 0xA10001;
constexpr u32 first_pad_data = 0xA10003;
constexpr u32 second_pad_data = 0xA10005;
constexpr u32 vdp_status = 0xC00004;

constexpr u32 overseas_ntsc_console = 0xA0;
constexpr u32 pad_select_line = 0x40;
constexpr u32 vdp_in_vblank = 0x08;

std::vector<u8> cartridge_of(const RomImage& image) {
  if (image.body().size() > largest_cartridge) throw Trouble("the bare 68000 has no board for over 4 MiB");
  std::vector<u8> rom(image.body().begin(), image.body().end());
  rom.resize((rom.size() / Cpu68000::page_size + 1) * Cpu68000::page_size);
  return rom;
}

// A pressed button pulls its line low. The select line chooses which buttons are on the six lines.
u32 pad_lines(Pad pad, bool selected) {
  const u32 buttons = mega_drive_pad_byte(pad);
  constexpr u32 grounded = 0x0C;
  return selected ? ~buttons & 0x3F : ~((buttons >> 2 & 0x30) | grounded | (buttons & 3)) & 0x3F;
}

class BareMegaDrive final : public Machine {
 public:
  BareMegaDrive(const RomImage& image, u32 frame_done_address)
      : rom_(cartridge_of(image)),
        cpu_({.rom = rom_,
              .ram = ram_,
              .read_port = [this](u32 address, u32 size) { return read_port(address + size - 1); },
              .write_port =
                  [this](u32 address, u32 value) {
                    if (address == first_pad_data) pad_selected_ = (value & pad_select_line) != 0;
                  }}) {
    open_ram_ = {work_ram_start, ram_};
    stop_at_idle_loops(frame_done_address);
  }

  u8 read_byte(u32 address) override { return *bytes_at(address, 1); }
  void write_byte(u32 address, u8 value) override { *bytes_at(address, 1) = value; }
  void fill(u32 address, u32 count, u8 value) override {
    std::fill_n(bytes_at(address, count), count, value);
  }
  void store(u32 address, std::span<const u8> bytes) override {
    std::copy_n(bytes.data(), bytes.size(), bytes_at(address, static_cast<u32>(bytes.size())));
  }

  void step(Pad pad) override {
    pad_ = pad;
    cpu_.interrupt(vblank_level);
    cpu_.run();
  }

  void save() override {
    saved_ram_ = ram_;
    cpu_.save();
  }

  void restore() override {
    std::ranges::copy(saved_ram_, ram_.begin());
    cpu_.restore();
  }

  void patch_rom(std::size_t offset, std::span<const u8> bytes) override {
    if (offset + bytes.size() > rom_.size()) throw Error("the ROM is too small for this rig");
    if (std::ranges::equal(bytes, std::span(rom_).subspan(offset, bytes.size()))) return;
    std::copy_n(bytes.data(), bytes.size(), rom_.data() + offset);
    cpu_.forget_code(static_cast<u32>(offset), static_cast<u32>(bytes.size()));
  }

 private:
  // The game waits for the next frame in a loop of two instructions, TST.B of its flag and BNE back to that.
  void stop_at_idle_loops(u32 flag) {
    const std::array<u8, 6> loop{0x4A, 0x38, static_cast<u8>(flag >> 8), static_cast<u8>(flag), 0x66, 0xFA};
    const auto found = std::ranges::search(rom_, loop);
    if (found.empty()) throw Trouble("the bare 68000 cannot find where the game waits for a frame");
    cpu_.stop_at(static_cast<u32>(found.begin() - rom_.begin()), [this, flag] { return read(flag) != 0; });
  }

  u8* bytes_at(u32 address, u32 count) {
    if (address < work_ram_start || address - work_ram_start + count > work_ram_size) {
      throw Error(fmt::format("the Mega Drive has no RAM at ${:X}", address));
    }
    return ram_.data() + (address - work_ram_start);
  }

  // Everything else reads as 0, which says that the Z80's bus is free and that the sound chip is ready.
  u32 read_port(u32 last_byte) {
    switch (last_byte) {
      case version_port: return overseas_ntsc_console;
      case first_pad_data: return pad_lines(pad_, pad_selected_);
      case second_pad_data: return pad_lines({}, true);
      case vdp_status + 1: return vdp_status_ ^= vdp_in_vblank;  // This ends a wait for either state.
      default: return 0;
    }
  }

  std::vector<u8> rom_;
  std::vector<u8> ram_ = std::vector<u8>(work_ram_size);
  std::vector<u8> saved_ram_;
  Cpu68000 cpu_;
  Pad pad_;
  bool pad_selected_ = true;
  u32 vdp_status_ = 0;
};

}  // namespace

std::unique_ptr<Machine> start_bare_mega_drive(const Rom& rom) {
  return std::make_unique<BareMegaDrive>(RomImage(rom), rom.board->frame_done_address);
}

}  // namespace hbx
