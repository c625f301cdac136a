#include "traces/machines/loaded_rom.hpp"

#include <malloc.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

#include <algorithm>
#include <array>
#include <cstring>

#include "model/error.hpp"
#include "traces/support/own_memory.hpp"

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

// Returns the first place from `at` on, in steps of 2, whose two bytes are the ROM's first two in either
// order.
[[gnu::no_sanitize_address]] u8* next_candidate(u8* at, const u8* end, u8 first, u8 second) {
  while (at < end && (at[0] != first || at[1] != second) && (at[0] != second || at[1] != first)) at += 2;
  return at;
}

// AddressSanitizer has its own heap, which keeps freed bytes as they were.
bool is_freed([[maybe_unused]] const u8* place) {
#ifdef __SANITIZE_ADDRESS__
  return __asan_address_is_poisoned(place) != 0;
#else
  return false;
#endif
}

}  // namespace

void LoadedRom::prepare_heap() {
  mallopt(M_MMAP_THRESHOLD, 32 << 10);
  mallopt(M_PERTURB, 0xFF);  // What is freed within the heap is overwritten, and new blocks are zeroed.
}

void LoadedRom::relax_heap() {
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
  mallopt(M_PERTURB, 0);
}

LoadedRom::LoadedRom(std::span<const u8> rom) : size_(rom.size()) {
  for (const std::span<u8> range : writable_memory()) {
    if (range.size() <= size_ / 2 + 1) continue;
    const u8* end = range.data() + range.size() - size_ / 2 - 1;
    for (u8* at = range.data(); (at = next_candidate(at, end, rom[0], rom[1])) < end; at += 2) {
      for (const std::size_t swap : {0U, 1U}) {
        if (is_copy(at, rom, swap) && !is_freed(at)) copies_.push_back({at, swap});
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
