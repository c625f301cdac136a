#include "traces/emulator/loaded_rom.hpp"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "model/error.hpp"
#include "traces/system/own_memory.hpp"

namespace hbx {
namespace {

// A cartridge's character ROM may be kept apart, and a core may mend the header, so only the first half is
// compared, and a few bytes may differ.
[[gnu::no_sanitize_address]] bool is_copy(const u8* place, std::span<const u8> rom, std::size_t swap) {
  std::size_t differences = 0;
  for (std::size_t n = 0; n < rom.size() / 2; ++n) {
    if (place[n ^ swap] != rom[n] && ++differences > std::min<std::size_t>(n / 16, 64)) return false;
  }
  return true;
}

}  // namespace

void LoadedRom::prepare_heap() { mallopt(M_MMAP_THRESHOLD, 32 << 10); }

void LoadedRom::relax_heap() {
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
}

LoadedRom::LoadedRom(std::span<const u8> rom) : size_(rom.size()) {
  for (const std::span<u8> range : writable_memory()) {
    for (std::size_t at = 0; at + size_ / 2 < range.size(); at += 2) {
      for (const std::size_t swap : {0U, 1U}) {
        if (is_copy(range.data() + at, rom, swap)) copies_.push_back({range.data() + at, swap});
      }
    }
  }
  // One of them is hbx's own, which some cores play from and others copy.
  if (copies_.empty()) throw Error("the core's copy of the ROM was not found, so no stage can be placed");
}

void LoadedRom::patch(std::size_t offset, std::span<const u8> bytes) const {
  if (offset + bytes.size() > size_) throw Error("the ROM is too small for this rig");
  for (const Copy& copy : copies_) {
    for (std::size_t n = 0; n < bytes.size(); ++n) copy.bytes[(offset + n) ^ copy.swap] = bytes[n];
  }
}

}  // namespace hbx
