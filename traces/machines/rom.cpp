#include "traces/machines/rom.hpp"

#include <fcntl.h>
#include <md5.h>
#include <sha1.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "traces/support/output_file.hpp"

namespace hbx {
namespace {

std::string_view extension_of(Console console) {
  switch (console) {
    case Console::nes: return ".nes";
    case Console::snes: return ".sfc";
    case Console::game_boy: return ".gb";
    case Console::mega_drive: return ".md";
    case Console::arcade: break;
  }
  return ".zip";
}

}  // namespace

MappedFile::MappedFile(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw Error(path + ": " + std::strerror(errno));
  struct stat status {};
  const bool sane = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= 64 << 20;
  const auto size = static_cast<std::size_t>(status.st_size);
  void* pages = sane ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
  close(descriptor);
  if (pages == MAP_FAILED) throw Error(path + " is no ROM: it is empty, over 64 MiB or not a plain file");
  bytes_ = {static_cast<const char*>(pages), size};
}

MappedFile::~MappedFile() { munmap(const_cast<char*>(bytes_.data()), bytes_.size()); }

std::string sha1_of(std::string_view bytes) {
  char digest[SHA1_DIGEST_STRING_LENGTH];
  return SHA1Data(reinterpret_cast<const u8*>(bytes.data()), bytes.size(), digest);
}

std::string md5_of(std::string_view bytes) {
  char digest[MD5_DIGEST_STRING_LENGTH];
  return MD5Data(reinterpret_cast<const u8*>(bytes.data()), bytes.size(), digest);
}

RomImage::RomImage(const Rom& rom)
    : header_size_(rom.board->console == Console::nes ? ines_header_size : 0),
      extension_(extension_of(rom.board->console)) {
  const std::string_view body = rom.body();
  size_ = header_size_ + body.size();
  void* pages = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw Error("no memory for " + rom.path);
  pages_ = static_cast<u8*>(pages);
  std::ranges::copy(body, pages_ + header_size_);
  // The headers of one ROM vary from file to file, and cores do not all read them alike. So a known ROM gets
  // its board's.
  if (header_size_ == ines_header_size && rom.header_size == ines_header_size && !rom.known) {
    std::copy_n(rom.file->text().data(), header_size_, pages_);
  } else if (header_size_ == ines_header_size) {
    std::memcpy(pages_, "NES\x1A", 4);
    std::ranges::copy(rom.board->ines, pages_ + 4);
  }
  if (rom.board->prepare != nullptr)
    rom.board->prepare({pages_, header_size_}, {pages_ + header_size_, body.size()});
}

void RomImage::write(const std::string& path) const {
  write_file(path, {reinterpret_cast<const char*>(pages_), size_});
}

RomImage::~RomImage() { munmap(pages_, size_); }

}  // namespace hbx
