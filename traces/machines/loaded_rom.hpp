// libretro has no call that changes a loaded ROM, and reloading one takes as long as hundreds of frames. So
// the core's own copy is found in this process's memory, and written to.
#pragma once

#include <span>
#include <vector>

#include "model/fixed.hpp"

namespace hbx {

class LoadedRom {
 public:
  // Call before the core loads the game: it makes freed copies vanish, so that only live ones are found.
  static void prepare_heap();
  // Call once the game is loaded. Otherwise a core that allocates on each restore gets fresh pages each time.
  static void relax_heap();

  // Finds every writable copy of `rom`, its 16-bit words swapped or not. Throws Error if the core has none.
  explicit LoadedRom(std::span<const u8> rom);

  void patch(std::size_t offset, std::span<const u8> bytes) const;

 private:
  struct Copy {
    u8* bytes;
    std::size_t swap;  // This is 1 if the bytes of each word are swapped.
  };

  std::size_t size_;
  std::vector<Copy> copies_;
};

}  // namespace hbx
