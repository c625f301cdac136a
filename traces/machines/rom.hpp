// A user's ROM file.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "traces/machines/machine.hpp"

namespace hbx {

constexpr std::size_t ines_header_size = 16;

// A file's bytes, for as long as this lives. The constructor throws Error if the file can be no ROM.
class MappedFile {
 public:
  explicit MappedFile(const std::string& path);
  MappedFile(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view text() const { return bytes_; }

 private:
  std::string_view bytes_;
};

struct Rom {
  std::string path;
  std::string sha1;  // This is the hash of the whole file, unzipped, or of an arcade set's parts joined.
  // This is the ROM in its plain form, with no header but an iNES one. An arcade set stays zipped.
  std::shared_ptr<const MappedFile> file{};
  std::size_t header_size = 0;
  std::string_view game{};
  const Board* board = nullptr;
  bool known = false;  // It is false for a hack, or a revision that the rig does not list.

  std::string_view body() const { return file->text().substr(header_size); }
};

// Both give lower-case hex.
std::string sha1_of(std::string_view bytes);
std::string md5_of(std::string_view bytes);

// The file as an emulator should load it: with an iNES header on the NES, and as its board
// prepares it. It has pages of its own, so that no stale copy is ever left on the heap.
class RomImage {
 public:
  explicit RomImage(const Rom& rom);
  RomImage(const RomImage&) = delete;
  ~RomImage();

  std::span<const u8> file() const { return {pages_, size_}; }
  std::span<const u8> body() const { return file().subspan(header_size_); }
  void write(const std::string& path) const;
  std::string_view extension() const { return extension_; }

 private:
  u8* pages_;
  std::size_t size_;
  std::size_t header_size_;
  std::string_view extension_;
};

}  // namespace hbx
