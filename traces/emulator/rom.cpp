#include "traces/emulator/rom.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sha1.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "traces/emulator/arcade_set.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

constexpr std::size_t ines_header_size = 16;

class MappedFile {
 public:
  explicit MappedFile(const std::string& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) throw Error(path + ": " + std::strerror(errno));
    struct stat status {};
    const bool sane =
        fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= 64 << 20;
    const auto size = static_cast<std::size_t>(status.st_size);
    void* pages = sane ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
    close(descriptor);
    if (pages == MAP_FAILED) throw Error(path + " is no ROM: it is empty, over 64 MiB or not a plain file");
    bytes = {static_cast<const u8*>(pages), size};
  }
  MappedFile(const MappedFile&) = delete;
  ~MappedFile() { munmap(const_cast<u8*>(bytes.data()), bytes.size()); }

  std::span<const u8> bytes;
};

std::string sha1_of(std::span<const u8> bytes) {
  char digest[SHA1_DIGEST_STRING_LENGTH];
  return SHA1Data(bytes.data(), bytes.size(), digest);
}

std::size_t header_size_of(std::span<const u8> file) {
  if (file.size() > ines_header_size && std::memcmp(file.data(), "NES\x1A", 4) == 0) return ines_header_size;
  return file.size() % 1024 == 512 && !is_zip(file) ? 512 : 0;
}

// The SHA-1 of the rig's arcade set, if the file is a zip that holds all of its parts.
std::optional<std::string> set_sha1_of(std::span<const u8> file, const RigInfo& rig,
                                       const std::string& path) {
  if (rig.arcade == nullptr || !is_zip(file)) return std::nullopt;
  const auto parts = joined_parts(file, *rig.arcade, path);
  return parts ? std::optional(sha1_of(*parts)) : std::nullopt;
}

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

Rom identify_rom(const std::string& path, const std::string& forced_rig) {
  const MappedFile file(path);
  Rom rom{path, sha1_of(file.bytes), header_size_of(file.bytes), rig_of(forced_rig)};
  const std::string body = sha1_of(file.bytes.subspan(rom.header_size));
  std::string known;
  for (const RigInfo& rig : all_rigs()) {
    const auto set = set_sha1_of(file.bytes, rig, path);
    if (forced_rig.empty() && std::ranges::count(rig.sha1s, set.value_or(body)) > 0) rom.rig = &rig;
    if (set && rom.rig == &rig) rom.sha1 = *set;
    known += fmt::format("{}{}", known.empty() ? "" : ", ", rig.game);
  }
  if (rom.rig == nullptr && !forced_rig.empty())
    throw Error(fmt::format("there is no rig for '{}'; hbx has {}", forced_rig, known));
  if (is_zip(file.bytes) && (rom.rig == nullptr || rom.rig->arcade == nullptr)) {
    throw Error(
        path + " is a zip file, but no whole arcade set that hbx knows. A cartridge's ROM must be unpacked.");
  }
  if (rom.rig != nullptr) return rom;
  throw Error(fmt::format(
      "{}: unknown ROM ({} bytes, SHA-1 {}{}).\n'hbx games ID' gives the hash expected for each of {}.\n"
      "For a hack or another revision, force its game's rig with --rig ID.",
      path, file.bytes.size(), rom.sha1, rom.header_size == 0 ? "" : "; without its header " + body, known));
}

RomImage::RomImage(const Rom& rom)
    : header_size_(rom.rig->console == Console::nes ? ines_header_size : 0),
      extension_(extension_of(rom.rig->console)) {
  const MappedFile file(rom.path);
  const auto body = file.bytes.subspan(std::min(rom.header_size, file.bytes.size()));
  size_ = header_size_ + body.size();
  void* pages = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw Error("no memory for " + rom.path);
  pages_ = static_cast<u8*>(pages);
  std::ranges::copy(body, pages_ + header_size_);
  if (header_size_ == ines_header_size && rom.header_size == ines_header_size) {
    std::copy_n(file.bytes.data(), header_size_, pages_);
  } else if (header_size_ == ines_header_size) {
    std::memcpy(pages_, "NES\x1A", 4);
    std::ranges::copy(rom.rig->ines, pages_ + 4);
  }
  if (rom.rig->prepare != nullptr)
    rom.rig->prepare({pages_, header_size_}, {pages_ + header_size_, body.size()});
}

RomImage::~RomImage() { munmap(pages_, size_); }

}  // namespace hbx
