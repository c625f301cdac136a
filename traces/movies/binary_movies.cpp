// The movies that are records of one size. Those of Gens, Snes9x and VisualBoyAdvance have a little-endian
// header first. The replay files that TASBot plays on real consoles have none.
#include <fmt/format.h>

#include <array>
#include <bit>

#include "model/error.hpp"
#include "traces/movies/formats.hpp"

namespace hbx {
namespace {

constexpr std::string_view extra = "extra buttons";
// These name the bits of a pad as the console shifts them out, from the last one, which is bit 0.
constexpr std::array<std::string_view, 8> nes_byte{"R", "L", "D", "U", "Start", "Select", "B", "A"};
constexpr std::array<std::string_view, 16> snes_word{
    extra, extra, extra, extra, "shoulder R", "shoulder L", "X", "A",
    "R",   "L",   "D",   "U",   "Start",      "Select",     "Y", "B"};

// These are places in a header.
struct HeaderNumber {
  std::size_t at;
  std::size_t size = 1;
};
struct HeaderFlag {
  std::size_t at;
  int bit;
};

namespace gmv {
constexpr HeaderNumber version{.at = 0x0F};
constexpr std::size_t pad_kinds = 0x14;  // Each of two pads has the character 3 or 6 here.
constexpr HeaderFlag three_players{.at = 0x16, .bit = 5};
constexpr HeaderFlag from_savestate{.at = 0x16, .bit = 6};
constexpr HeaderFlag pal{.at = 0x16, .bit = 7};
}  // namespace gmv

namespace smv {
constexpr HeaderNumber version{.at = 0x04, .size = 4};
constexpr HeaderNumber frames{.at = 0x10, .size = 4};
constexpr HeaderNumber pads{.at = 0x14};
constexpr HeaderFlag from_reset{.at = 0x15, .bit = 0};
constexpr HeaderFlag pal{.at = 0x15, .bit = 1};
constexpr HeaderFlag has_rom_info{.at = 0x17, .bit = 6};
constexpr HeaderNumber snapshot_offset{.at = 0x18, .size = 4};
constexpr HeaderNumber input_offset{.at = 0x1C, .size = 4};
constexpr HeaderNumber samples{.at = 0x20, .size = 4};
constexpr std::array<HeaderNumber, 2> port_kinds{{{.at = 0x24}, {.at = 0x25}}};
constexpr std::size_t title_size = 23;  // The ROM's title ends where the snapshot begins.
}  // namespace smv

namespace vbm {
constexpr HeaderNumber version{.at = 0x04, .size = 4};
constexpr HeaderNumber frames{.at = 0x0C, .size = 4};
constexpr HeaderFlag from_savestate{.at = 0x14, .bit = 0};
constexpr HeaderFlag from_saved_game{.at = 0x14, .bit = 1};
constexpr HeaderNumber pads{.at = 0x15};
constexpr HeaderFlag advance{.at = 0x16, .bit = 0};
constexpr HeaderNumber title{.at = 0x24, .size = 12};
constexpr HeaderNumber input_offset{.at = 0x3C, .size = 4};
}  // namespace vbm

// All three have a header of this size, but for version 1 of .smv, whose header is half of it.
constexpr std::size_t full_header_size = 64;

class Image {
 public:
  Image(std::string_view bytes, Movie& movie) : bytes_(bytes), movie_(movie) {}

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("{}: {}", movie_.name, cause));
  }

  std::string_view bytes(std::size_t at, std::size_t count) const {
    if (at > bytes_.size() || count > bytes_.size() - at)
      fail("the file is truncated: its header stops short");
    return bytes_.substr(at, count);
  }

  std::size_t number(std::size_t at, std::size_t count = 1) const {
    std::size_t value = 0;
    for (int shift = 0; const char byte : bytes(at, count)) {
      value |= std::size_t{static_cast<unsigned char>(byte)} << shift;
      shift += 8;
    }
    return value;
  }

  std::size_t number(HeaderNumber place) const { return number(place.at, place.size); }
  bool has(HeaderFlag flag) const { return (number(flag.at) >> flag.bit & 1) != 0; }

  std::string text(std::size_t at, std::size_t count) const {
    const std::string_view padded = bytes(at, count);
    return std::string(padded.substr(0, padded.find('\0')));
  }

  void require_records(std::size_t header_size, std::size_t offset, std::size_t count,
                       std::size_t size) const {
    if (size == 0) fail("its header names no pad");
    if (offset < header_size) fail("its header is corrupt: the input would begin inside it");
    const std::size_t present = offset > bytes_.size() ? 0 : (bytes_.size() - offset) / size;
    if (present < count) fail(fmt::format("the file is truncated: it has {} of {} records", present, count));
  }

 private:
  std::string_view bytes_;
  Movie& movie_;
};

// `places` names the bits from bit 0.
void hold_bits(std::size_t pad, std::size_t bits, std::span<const std::string_view> places, Movie& movie) {
  for (std::size_t place = 0; place < places.size(); ++place) {
    if ((bits >> place & 1) != 0) movie.hold(pad, places[place]);
  }
}

// A record has a 16-bit word for each pad that has a bit in `pads`.
void hold_pads(const Image& image, std::size_t at, std::size_t pads, std::span<const std::string_view> places,
               Movie& movie) {
  for (std::size_t pad = 1; pads != 0; ++pad, pads >>= 1) {
    if ((pads & 1) == 0) continue;
    hold_bits(pad, image.number(at, 2), places, movie);
    at += 2;
  }
}

std::size_t pad_bytes(std::size_t pads) { return 2 * static_cast<std::size_t>(std::popcount(pads)); }

// A record has a big-endian figure for each data line of the ports. `pads` numbers the pad on each line.
void read_replay(std::string_view bytes, std::span<const std::size_t> pads,
                 std::span<const std::string_view> places, Movie& movie) {
  const Image image(bytes, movie);
  const std::size_t pad_size = places.size() / 8;
  if (bytes.size() % (pads.size() * pad_size) != 0)
    image.fail("the file is truncated: its last record is cut short");
  movie.record = Movie::Record::pad_read;
  for (std::size_t at = 0; at < bytes.size();) {
    movie.add_record();
    for (const std::size_t pad : pads) {
      std::size_t bits = 0;
      for (std::size_t byte = 0; byte < pad_size; ++byte) bits = bits << 8 | image.number(at++);
      hold_bits(pad, bits, places, movie);
    }
  }
}

}  // namespace

void read_r08(std::string_view bytes, Movie& movie) {
  constexpr std::array<std::size_t, 2> pads{1, 2};
  movie.format = Movie::Format::r08;
  movie.console = consoles::nes;
  read_replay(bytes, pads, nes_byte, movie);
}

void read_r16m(std::string_view bytes, Movie& movie) {
  // Each port has four lines, and its own pad is on the first. The others serve a multitap.
  constexpr std::array<std::size_t, 8> pads{1, 3, 4, 5, 2, 6, 7, 8};
  movie.format = Movie::Format::r16m;
  movie.console = consoles::snes;
  read_replay(bytes, pads, snes_word, movie);
}

void read_gmv(std::string_view bytes, Movie& movie) {
  constexpr std::array<std::string_view, 8> places{"U", "D", "L", "R", "A", "B", "C", "Start"};
  constexpr std::array<std::string_view, 4> six_button_places{"X", "Y", "Z", "Mode"};
  constexpr std::size_t record_size = 3;
  const Image image(bytes, movie);
  const bool has_flags = image.bytes(0, full_header_size)[gmv::version.at] >= 'A';
  movie.console = consoles::mega_drive;
  movie.format = Movie::Format::gmv;
  movie.emulator = "Gens";
  movie.pal = has_flags && image.has(gmv::pal);
  if (has_flags && image.has(gmv::from_savestate)) movie.start = Movie::Start::savestate;
  const bool three_players = has_flags && image.has(gmv::three_players);
  if ((bytes.size() - full_header_size) % record_size != 0)
    image.fail("the file is truncated: its last record is cut short");
  for (std::size_t at = full_header_size; at < bytes.size(); at += record_size) {
    const auto held = [&](std::size_t byte) { return image.number(at + byte) ^ 0xFF; };
    movie.add_record();
    if (three_players) hold_bits(3, held(2), places, movie);
    for (std::size_t port = 0; port < 2; ++port) {
      hold_bits(port + 1, held(port), places, movie);
      const std::size_t more = three_players ? 0 : held(2) >> 4 * port & 0x0F;
      if (image.number(gmv::pad_kinds + port) == '6') {
        hold_bits(port + 1, more, six_button_places, movie);
      } else if (more != 0) {
        movie.hold(extra);
      }
    }
  }
}

void read_smv(std::string_view bytes, Movie& movie) {
  // A port adds this many bytes to a record if it has nothing, a pad, a mouse, a Super Scope or a Justifier.
  constexpr std::array<std::size_t, 5> port_bytes{0, 0, 5, 6, 11};
  const Image image(bytes, movie);
  const std::size_t version = image.number(smv::version);
  if (version != 1 && version != 4 && version != 5)
    image.fail(fmt::format("versions 1, 4 and 5 of .smv are read, not {}", version));
  movie.format = Movie::Format::smv;
  movie.emulator = "Snes9x";
  movie.console = consoles::snes;
  if (!image.has(smv::from_reset)) movie.start = Movie::Start::savestate;
  movie.pal = image.has(smv::pal);
  if (const std::size_t snapshot = image.number(smv::snapshot_offset);
      image.has(smv::has_rom_info) && snapshot >= smv::title_size)
    movie.rom_name = image.text(snapshot - smv::title_size, smv::title_size);

  const std::size_t pads = image.number(smv::pads) & 0x1F;
  std::size_t size = pad_bytes(pads);
  std::size_t last_sample = image.number(smv::frames);
  if (version >= 4) {
    for (const HeaderNumber port : smv::port_kinds)
      size += image.number(port) < port_bytes.size() ? port_bytes.at(image.number(port)) : 0;
    if (size > pad_bytes(pads)) movie.remarks.emplace_back("its mouse or light gun is left out");
    if (image.number(smv::samples) > last_sample) {
      last_sample = image.number(smv::samples);
      movie.record = Movie::Record::subframe;
    }
  }
  const std::size_t offset = image.number(smv::input_offset);
  image.require_records(version == 1 ? full_header_size / 2 : full_header_size, offset, last_sample + 1,
                        size);
  for (std::size_t sample = 0; sample <= last_sample; ++sample) {
    const std::size_t at = offset + sample * size;
    movie.add_record();
    if (pads != 0 && image.bytes(at, pad_bytes(pads)).find_first_not_of('\xFF') == std::string_view::npos) {
      movie.hold("reset");
    } else {
      hold_pads(image, at, pads, snes_word, movie);
    }
  }
}

void read_vbm(std::string_view bytes, Movie& movie) {
  constexpr std::array<std::string_view, 16> places{
      "A",          "B",          "Select", "Start", "R",    "L",    "U",    "D",
      "shoulder R", "shoulder L", "reset",  "reset", "tilt", "tilt", "tilt", "tilt"};
  const Image image(bytes, movie);
  if (const std::size_t version = image.number(vbm::version); version != 1)
    image.fail(fmt::format("only version 1 of .vbm is read, not {}", version));
  movie.console = image.has(vbm::advance) ? "GBA" : consoles::game_boy;
  movie.rom_name = image.text(vbm::title.at, vbm::title.size);
  movie.format = Movie::Format::vbm;
  movie.emulator = "VisualBoyAdvance";
  if (image.has(vbm::from_saved_game)) movie.start = Movie::Start::saved_game;
  if (image.has(vbm::from_savestate)) movie.start = Movie::Start::savestate;
  const std::size_t pads = image.number(vbm::pads) & 0x0F;
  const std::size_t count = image.number(vbm::frames);
  const std::size_t offset = image.number(vbm::input_offset);
  image.require_records(full_header_size, offset, count, pad_bytes(pads));
  for (std::size_t record = 0; record < count; ++record) {
    movie.add_record();
    hold_pads(image, offset + record * pad_bytes(pads), pads, places, movie);
  }
}

}  // namespace hbx
