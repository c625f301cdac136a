#include "traces/machines/mame_machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "traces/machines/arcade_set.hpp"
#include "traces/machines/mame_process.hpp"
#include "traces/support/output_file.hpp"

namespace hbx {
namespace {

struct RamRange {
  u32 address;
  u32 size;
};

// One of MAME's machines.
struct System {
  std::string name;
  int frame_cost;  // see SourceInfo
  std::vector<RamRange> ram;
  std::string_view rom_regions;  // as a Lua list
  std::vector<std::pair<int, std::string_view>> buttons;
};

System system_for(const Rom& rom) {
  switch (rom.board->console) {
    case Console::nes:
      return {"nes",
              60000,
              {{0, 0x800}, {0x6000, 0x2000}},
              "':nes_slot:cart:prg_rom', ':nes_slot:cart:chr_rom'",
              {{Pad::a, "P1_BUTTON2"},
               {Pad::b, "P1_BUTTON1"},
               {Pad::start, "P1_START"},
               {Pad::select, "P1_SELECT"}}};
    case Console::mega_drive:
      return {
          "genesis",
          120000,
          {{0xFF0000, 0x10000}},
          "':mdslot:cart:rom'",
          {{Pad::a, "P1_BUTTON1"}, {Pad::b, "P1_BUTTON2"}, {Pad::c, "P1_BUTTON3"}, {Pad::start, "P1_START"}}};
    case Console::arcade:
      return {
          std::string(rom.board->arcade->name),
          35000,
          {{rom.board->arcade->ram_address, rom.board->arcade->ram_size}},
          "':maincpu'",
          {{Pad::a, "P1_BUTTON1"}, {Pad::b, "P1_BUTTON2"}, {Pad::start, "START1"}, {Pad::select, "COIN1"}}};
    case Console::snes:
    case Console::game_boy: break;
  }
  throw Error(fmt::format("MAME cannot start {} without its console's boot ROM: use rom:FILE", rom.game));
}

// The members of the script's table `setup`.
std::string script_setup(const System& system, const Rom& rom) {
  std::string buttons =
      fmt::format("P1_JOYSTICK_UP = {}, P1_JOYSTICK_DOWN = {}, P1_JOYSTICK_LEFT = {}, P1_JOYSTICK_RIGHT = {}",
                  int{Pad::up}, int{Pad::down}, int{Pad::left}, int{Pad::right});
  for (const auto& [button, token] : system.buttons) buttons += fmt::format(", {} = {}", token, button);
  return fmt::format("buttons = {{ {} }}, rom_regions = {{ {} }}, frame_done = {}", buttons,
                     system.rom_regions,
                     rom.board->console == Console::mega_drive ? rom.board->frame_done_address : 0);
}

// A rig reads and writes a copy of the RAM. One request sends what it changed, runs a frame, and fetches the
// pages that it used on the last one.
class MameMachine final : public Machine {
 public:
  MameMachine(const MameProgram& program, const Rom& rom, const System& system) {
    const ScratchFolder folder;
    const RomImage image(rom);
    const std::string file = system.name + std::string(image.extension());
    write_file(folder / file, {reinterpret_cast<const char*>(image.file().data()), image.file().size()});
    rom_size_ = image.body().size();
    lone_bank_ = rom.board->console == Console::nes && image.file()[4] == 1;
    std::vector<std::string> arguments{system.name, "-rompath", "."};
    if (rom.board->console != Console::arcade) arguments.insert(arguments.end(), {"-cart", file});
    mame_.emplace(program, folder, arguments, script_setup(system, rom));
    for (const RamRange& range : system.ram) {
      for (u32 at = 0; at < range.size; at += page_size) pages_.push_back({range.address + at});
    }
  }

  u8 read(u32 address) override { return page_of(address).bytes[address % page_size]; }
  void write(u32 address, u8 value) override { page_of(address).bytes[address % page_size] = value; }

  void step(Pad pad) override {
    queue_changes();
    mame_->queue('f', pad.bits);
    std::vector<Page*> likely;
    for (Page& page : pages_) {
      if (std::exchange(page.used, false)) likely.push_back(&page);
      page.current = false;
    }
    fetch(likely);
  }

  void save() override {
    mame_->queue('s');
    fetch_all();
    for (Page& page : pages_) page.saved = page.bytes;
  }

  void restore() override {
    mame_->queue('l');
    fetch_all();
    for (Page& page : pages_) page.bytes = page.saved;
  }

  void patch_rom(std::size_t offset, std::span<const u8> bytes) override {
    if (offset + bytes.size() > rom_size_) throw Error("the ROM is too small for this rig");
    const auto count = static_cast<u32>(bytes.size());
    if (!lone_bank_ || offset < bank_size) mame_->queue('p', static_cast<u32>(offset), count, bytes);
    if (lone_bank_) mame_->queue('p', static_cast<u32>(offset) + bank_size, count, bytes);
  }

 private:
  static constexpr u32 page_size = 256;
  static constexpr u32 bank_size = 16 << 10;
  using Bytes = std::array<u8, page_size>;

  struct Page {
    u32 address;
    bool current = false;  // fetched since the last frame
    bool used = false;     // by the rig, since the last frame
    Bytes fetched{};
    Bytes bytes{};  // with the rig's changes
    Bytes saved{};
  };

  Page& page_of(u32 address) {
    const u32 first = address - address % page_size;
    const auto page = std::ranges::lower_bound(pages_, first, {}, &Page::address);
    if (page == pages_.end() || page->address != first)
      throw Error(fmt::format("there is no RAM at ${:X}", address));
    if (!page->current) fetch_all();
    page->used = true;
    return *page;
  }

  void queue_changes() {
    for (const Page& page : pages_) {
      if (!page.current || page.bytes == page.fetched) continue;
      for (u32 begin = 0; begin < page_size; ++begin) {
        u32 end = begin;
        while (end < page_size && page.bytes[end] != page.fetched[end]) ++end;
        if (end > begin)
          mame_->queue('w', page.address + begin, end - begin, {&page.bytes[begin], end - begin});
        begin = end;
      }
    }
  }

  void fetch_all() {
    std::vector<Page*> stale;
    for (Page& page : pages_) {
      if (!page.current) stale.push_back(&page);
    }
    fetch(stale);
  }

  void fetch(const std::vector<Page*>& wanted) {
    for (const Page* page : wanted) mame_->queue('r', page->address, page_size);
    std::vector<u8> reply(wanted.size() * page_size);
    mame_->exchange(reply);
    const u8* next = reply.data();
    for (Page* page : wanted) {
      std::copy_n(std::exchange(next, next + page_size), page_size, page->fetched.begin());
      page->bytes = page->fetched;
      page->current = true;
    }
  }

  std::optional<MameProcess> mame_;
  std::size_t rom_size_ = 0;
  bool lone_bank_ = false;   // MAME holds an NES program of one bank twice over
  std::vector<Page> pages_;  // by address
};

}  // namespace

Emulator mame_emulator(const Rom& rom, const EmulatorOptions& options) {
  const System system = system_for(rom);
  const MameProgram program = find_mame(Seconds(options.timeout));
  return {"MAME " + program.version, true, system.frame_cost,
          [=] { return std::make_unique<MameMachine>(program, rom, system); }};
}

}  // namespace hbx
