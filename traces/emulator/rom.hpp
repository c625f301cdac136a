// A user's ROM file, and the rig that fits it.
#pragma once

#include <span>
#include <string>

#include "traces/rigs/rig.hpp"

namespace hbx {

struct Rom {
  std::string path;
  std::string sha1;         // of the whole file, or of an arcade set's parts joined
  std::size_t header_size;  // an iNES or copier header
  const RigInfo* rig;
};

// Recognises the game by its hash, with or without a header. `forced_rig`, a game's id, overrules the hash.
Rom identify_rom(const std::string& path, const std::string& forced_rig);

// The file as an emulator should load it: without a copier header, with an iNES header, and as its rig
// prepares it. It has pages of its own, so that no stale copy is ever left on the heap.
class RomImage {
 public:
  explicit RomImage(const Rom& rom);
  RomImage(const RomImage&) = delete;
  ~RomImage();

  std::span<const u8> file() const { return {pages_, size_}; }
  std::span<const u8> body() const { return file().subspan(header_size_); }
  std::string_view extension() const { return extension_; }

 private:
  u8* pages_;
  std::size_t size_;
  std::size_t header_size_;
  std::string_view extension_;
};

}  // namespace hbx
