#include "traces/machines/bare_nes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "traces/machines/cpu_6502/cpu.hpp"
#include "traces/machines/nes_mapper.hpp"
#include "traces/machines/pad_bytes.hpp"

namespace hbx {
namespace {

constexpr u32 ppu_control = 0x2000;
constexpr u32 ppu_status = 0x2002;
constexpr u32 sound_ports = 0x4000;
constexpr u32 first_pad_port = 0x4016;
constexpr u32 cartridge_ram_start = 0x6000;
constexpr u32 program_start = 0x8000;

constexpr u8 nmi_enabled = 0x80;
constexpr u8 in_vblank = 0x80;
constexpr u8 sprite_0_hit = 0x40;

// A frame that never comes to the game's idle loop ends after this many jumps. A real one has time for 9,927
// at most, so the game never lags here where it would not on the console.
constexpr u32 jumps_in_a_frame = 10'000;

std::vector<u8> program_of(const RomImage& image) {
  const std::size_t size = image.file()[4] * std::size_t{0x4000};
  if (size > image.body().size()) throw Trouble("the ROM is shorter than its header says");
  return {image.body().begin(), image.body().begin() + static_cast<std::ptrdiff_t>(size)};
}

u32 mapper_number_of(const RomImage& image) { return image.file()[6] >> 4 | (image.file()[7] & 0xF0U); }

class BareNes final : public Machine, private Bus6502 {
 public:
  BareNes(const RomImage& image, u32 idle_jump)
      : program_(program_of(image)),
        hinted_idle_jump_(idle_jump),
        idle_jump_(idle_jump),
        chips_{.mapper = {mapper_number_of(image), static_cast<u32>(program_.size() / NesMapper::bank_size)}},
        saved_chips_(chips_) {
    pages[cartridge_ram_start / page_size] = chips_.cartridge_ram.data();
    map_program();
    open_ram_ = {0, ram};
    cpu_.interrupt(Cpu6502::reset_vector);
  }

  u8 read_byte(u32 address) override { return byte_at(address); }
  void write_byte(u32 address, u8 value) override { byte_at(address) = value; }

  void step(Pad pad) override {
    buttons_ = nes_pad_byte(pad);
    chips_.status |= in_vblank;
    if ((chips_.control & nmi_enabled) != 0) cpu_.interrupt(Cpu6502::nmi_vector);
    if (cpu_.run(idle_jump_, jumps_in_a_frame).out_of_jumps) look_for_idle_loop();
  }

  void save() override {
    saved_ram_ = ram;
    saved_chips_ = chips_;
    saved_cpu_ = cpu_.state;
  }

  void restore() override {
    ram = saved_ram_;
    chips_ = saved_chips_;
    cpu_.state = saved_cpu_;
    map_program();
  }

  void patch_rom(std::size_t offset, std::span<const u8> bytes) override {
    if (offset + bytes.size() > program_.size()) throw Error("the ROM is too small for this rig");
    const auto place = std::span(program_).subspan(offset, bytes.size());
    if (std::ranges::equal(bytes, place)) return;
    std::ranges::copy(bytes, place.begin());
    cpu_.forget_code(place);
  }

 private:
  // With work RAM and the CPU, this is the whole state of the console.
  struct Chips {
    NesMapper mapper;
    u8 control = 0;
    u8 status = 0;
    u8 pad_shifter = 0;
    std::array<u8, page_size> cartridge_ram{};
  };

  // A loop is idle if going round it once more changes nothing.
  void look_for_idle_loop() {
    const Cpu6502::State cpu_before = cpu_.state;
    const auto ram_before = ram;
    const u32 jump = cpu_.run(0, 1).last_jump;
    idle_jump_ = cpu_.state == cpu_before && ram == ram_before ? jump : hinted_idle_jump_;
  }

  u8& byte_at(u32 address) {
    if (address < ram_size) return ram[address];
    if (address - cartridge_ram_start < page_size) return chips_.cartridge_ram[address - cartridge_ram_start];
    refuse(address);
  }

  [[noreturn, gnu::noinline]] static void refuse(u32 address) {
    throw Error(fmt::format("the NES has no RAM at ${:X}", address));
  }

  // The PPU's eight registers repeat up to the sound ports.
  static u32 port_of(u16 address) { return address < sound_ports ? address & 0x2007U : address; }

  u8 read_unmapped(u16 address) noexcept override {
    if (address < ppu_control) return ram[address % ram_size];
    if (port_of(address) == ppu_status) {
      // Sprite 0 is hit on every other read, which ends a wait for either state.
      const u8 status = chips_.status;
      chips_.status = ~status & sprite_0_hit;
      return status;
    }
    if (address == first_pad_port) {
      const u8 bit = chips_.pad_shifter >> 7;
      chips_.pad_shifter = static_cast<u8>(chips_.pad_shifter << 1 | 1);
      return bit;
    }
    return 0;
  }

  bool write_above_ram(u16 address, u8 value) noexcept override {
    bool switched = false;
    if (address >= program_start) {
      switched = chips_.mapper.write(address, value);
      if (switched) map_program();
    } else if (address >= cartridge_ram_start) {
      chips_.cartridge_ram[address - cartridge_ram_start] = value;
    } else if (address < ppu_control) {
      ram[address % ram_size] = value;
    } else if (port_of(address) == ppu_control) {
      chips_.control = value;
    } else if (address == first_pad_port) {
      chips_.pad_shifter = buttons_;
    }
    return switched;
  }

  void map_program() {
    std::size_t page = program_start / page_size;
    for (const std::size_t bank : chips_.mapper.banks())
      pages[page++] = &program_[bank * NesMapper::bank_size];
  }

  std::vector<u8> program_;
  u32 hinted_idle_jump_;
  u32 idle_jump_;
  u8 buttons_ = 0;
  Chips chips_;
  Chips saved_chips_;
  Cpu6502 cpu_{*this};
  Cpu6502::State saved_cpu_;
  std::array<u8, ram_size> saved_ram_{};
};

}  // namespace

std::unique_ptr<Machine> start_bare_nes(const Rom& rom) {
  return std::make_unique<BareNes>(RomImage(rom), rom.board->bare_cpu->idle_jump);
}

}  // namespace hbx
