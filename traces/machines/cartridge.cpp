#include "traces/machines/cartridge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "traces/format/zip.hpp"
#include "traces/support/ask_child.hpp"
#include "traces/support/output_file.hpp"
#include "traces/support/scratch_folder.hpp"
#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

using IsKnown = std::function<bool(const std::string&)>;

constexpr std::size_t copier_header_size = 512;

std::size_t ines_size_of(std::string_view file) {
  return file.size() > ines_header_size && file.starts_with("NES\x1A") ? ines_header_size : 0;
}

// The Super Magic Drive stores each 16 KiB as its odd bytes and then its even ones. Any other ROM comes back
// as it is.
std::string deinterleaved(std::string_view body) {
  constexpr std::size_t block = 16 << 10;
  const auto has_sega_header = [](std::string_view rom) {
    return rom.substr(0x100, 5).find("SEGA") != std::string_view::npos;
  };
  if (body.empty() || body.size() % block != 0 || has_sega_header(body)) return std::string(body);
  std::string plain(body.size(), 0);
  for (std::size_t at = 0; at < body.size(); ++at)
    plain[at] = body[at / block * block + (at % 2 == 0 ? block / 2 : 0) + at % block / 2];
  return has_sega_header(plain) ? plain : std::string(body);
}

// A plain ROM has no header but an iNES one, and its bytes are in order.
std::string plain_rom(std::string_view file) {
  if (ines_size_of(file) > 0) return std::string(file);
  return deinterleaved(file.substr(file.size() % 1024 == copier_header_size ? copier_header_size : 0));
}

// Old tools wrote a title of up to 128 bytes after the data. A hack may be of any size, so the odd bytes at
// the end are cut off only if that makes the ROM a known one.
std::optional<std::string> known_rom(std::string_view file, const IsKnown& is_known) {
  const std::size_t title_size = (file.size() - ines_size_of(file)) % copier_header_size;
  std::string rom = plain_rom(file.substr(0, file.size() - title_size));
  return is_known(sha1_of(std::string_view(rom).substr(ines_size_of(rom)))) ? std::optional(rom)
                                                                            : std::nullopt;
}

bool is_named_as_rom(const std::string& name) {
  constexpr std::array endings{".nes", ".unh", ".sfc", ".smc", ".swc", ".fig", ".gb",
                               ".gbc", ".md",  ".gen", ".smd", ".bin", ".68k"};
  return std::ranges::any_of(endings, [&](const char* ending) { return lower_case(name).ends_with(ending); });
}

// This is the zip's only file, or else its only ROM, or else its only known ROM.
std::string rom_in_zip(const std::string& path, std::string_view bytes, const IsKnown& is_known) {
  constexpr std::size_t most_roms = 64;
  const Zip zip(path, bytes);
  std::vector<Zip::Entry> entries = zip.entries();
  std::erase_if(entries, [](const Zip::Entry& entry) { return entry.size == 0; });
  if (entries.size() > 1)
    std::erase_if(entries, [](const Zip::Entry& entry) { return !is_named_as_rom(entry.name); });
  if (entries.empty())
    throw Error(path + " is a zip file with no cartridge's ROM, and no whole arcade set that hbx knows");
  const std::size_t roms = entries.size();
  if (roms > 1 && roms <= most_roms)
    std::erase_if(entries, [&](const Zip::Entry& entry) { return !known_rom(zip.read(entry), is_known); });
  if (entries.size() != 1)
    throw Error(fmt::format("{} holds {}: unpack the one that you mean", path, counted(roms, "ROM")));
  return zip.read(entries.front());
}

// Writes the plain ROM to `output`, and returns the SHA-1 of the file that it came from.
std::string unpack_cartridge(const std::string& path, const IsKnown& is_known, const std::string& output) {
  const MappedFile mapped(path);
  const std::string file =
      is_zip(mapped.text()) ? rom_in_zip(path, mapped.text(), is_known) : std::string(mapped.text());
  const std::string rom = known_rom(file, is_known).value_or(plain_rom(file));
  if (rom.empty()) throw Error(path + " is no ROM: it is only a header");
  write_file(output, rom);
  return sha1_of(file);
}

}  // namespace

// LoadedRom would take a stale copy of the ROM, in freed memory, for the core's own. So the unpacking is done
// in another process, and this one only maps the result.
Rom read_cartridge(const std::string& path, const IsKnown& is_known) {
  const ScratchFolder folder;
  Rom rom{.path = path,
          .sha1 = answer_of_child([&] { return unpack_cartridge(path, is_known, folder / "rom"); }, path)};
  rom.file = std::make_shared<MappedFile>(folder / "rom");
  rom.header_size = ines_size_of(rom.file->text());
  return rom;
}

}  // namespace hbx
