// A user's ROM file.
#pragma once

#include <span>
#include <string>

#include "traces/machines/machine.hpp"

namespace hbx {

struct Rom {
  std::string path;
  std::string sha1;         // of the whole file, or of an arcade set's parts joined
  std::size_t header_size;  // an iNES or copier header
  std::string_view game{};
  const Board* board = nullptr;
};

// A file's bytes, for as long as this lives. The constructor throws Error if the file can be no ROM.
class MappedFile {
 public:
  explicit MappedFile(const std::string& path);
  MappedFile(const MappedFile&) = delete;
  ~MappedFile();

  std::span<const u8> bytes;
};

std::string sha1_of(std::span<const u8> bytes);
std::size_t header_size_of(std::span<const u8> file);

// The file as an emulator should load it: without a copier header, with an iNES header, and as its board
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
