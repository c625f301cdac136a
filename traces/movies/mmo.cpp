// Mesen's movies: a zip with the settings in GameSettings.txt, and a line a frame in Input.txt. A line has a
// field for each device, and the first is the console itself: |RP|pad 1|pad 2.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/error.hpp"
#include "traces/format/limits.hpp"
#include "traces/format/whole_file.hpp"
#include "traces/movies/formats.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

// The Famicom's second pad has a ninth place.
constexpr std::array<std::string_view, 9> mesen_nes_places{"U",      "D", "L", "R",         "Start",
                                                           "Select", "B", "A", "microphone"};
constexpr std::array<std::string_view, 12> mesen_snes_places{
    "A", "B", "X", "Y", "shoulder L", "shoulder R", "Select", "Start", "U", "D", "L", "R"};

std::string console_of_type(std::string_view type) {
  if (type == "Nes") return std::string(consoles::nes);
  if (type == "Snes") return std::string(consoles::snes);
  return type == "Gameboy" ? std::string(consoles::game_boy) : printable(type.substr(0, 40));
}

void read_mesen_settings(std::string_view text, Movie& movie) {
  bool cheats = false;
  TextLines lines(movie.name, text);
  while (const auto line = lines.next()) {
    const auto [key, value] = key_and_value(*line);
    if (key == "gamefile") movie.rom_name = value;
    if (key == "sha1") movie.rom_digest = lower_case(value);
    if (key == "emu.consoletype") movie.console = console_of_type(value);
    if (key == "region" || key.ends_with(".region"))
      movie.pal = lower_case(value) == "pal" || value == "Dendy";
    cheats = cheats || key == "cheat";
  }
  if (cheats) movie.remarks.emplace_back("it was made with cheats, which are not applied");
}

void read_mesen_device(std::size_t pad, std::string_view field, const TextLines& lines, Movie& movie) {
  const bool snes = movie.console == consoles::snes;
  const auto places = snes ? std::span<const std::string_view>(mesen_snes_places) : mesen_nes_places;
  if (field.size() == places.size() || (!snes && field.size() == places.size() - 1)) {
    for (std::size_t place = 0; place < field.size(); ++place) {
      if (is_held(field[place])) movie.hold(pad, places[place]);
    }
  } else if (pad == 1) {
    lines.fail(fmt::format("port 1 is {}, which is no plain pad", in_quotes(field)));
  } else if (field.find_first_not_of(". 0") != std::string_view::npos) {
    movie.hold("other devices");
  }
}

}  // namespace

void read_mmo(const Zip& zip, Movie& movie) {
  movie.format = Movie::Format::mmo;
  movie.emulator = "Mesen";
  read_mesen_settings(zip.read("GameSettings.txt").value_or(""), movie);
  if (!movie.console.empty() && movie.console != consoles::nes && movie.console != consoles::snes &&
      movie.console != consoles::game_boy)
    throw Error(fmt::format("{}: it is for the {}, of which hbx knows no game", movie.name, movie.console));
  if (zip.has_data("battery")) movie.start = Movie::Start::saved_game;
  if (zip.has_data("savestate.")) movie.start = Movie::Start::savestate;

  const std::string input = zip.read("Input.txt").value_or("");
  TextLines lines(movie.name + ": Input.txt", input);
  while (const auto raw = lines.next()) {
    const std::string_view line = trimmed(*raw);
    if (line.empty()) continue;
    // A multitap parts its pads with colons.
    const auto fields = words_of(line.substr(0, limits::line_bytes), "|:");
    if (!line.starts_with('|') || fields.size() < 2 || fields[0].size() < 2)
      lines.fail(in_quotes(line) + " is no record: it should read |RP|pad 1|pad 2");
    // Mesen 1 and Mesen-S each had one console, and do not name it.
    if (movie.console.empty())
      movie.console = fields[1].size() == mesen_snes_places.size() ? consoles::snes : consoles::nes;
    movie.add_record();
    if (is_held(fields[0][0])) movie.hold("reset");
    if (is_held(fields[0][1])) movie.hold("power");
    if (any_held(fields[0].substr(2))) movie.hold("disk or coin action");
    for (std::size_t pad = 1; pad < std::min(fields.size(), limits::table_columns); ++pad)
      read_mesen_device(pad, fields[pad], lines, movie);
  }
}

}  // namespace hbx
