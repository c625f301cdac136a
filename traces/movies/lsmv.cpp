// lsnes's movies: a zip of small text members, with a line in `input` for each poll of the pads.
#include <fmt/format.h>

#include <array>

#include "traces/format/whole_file.hpp"
#include "traces/movies/formats.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr std::array<std::string_view, 12> snes_places{
    "B", "Y", "Select", "Start", "U", "D", "L", "R", "A", "X", "shoulder L", "shoulder R"};
constexpr std::array<std::string_view, 8> game_boy_places{"A", "B", "Select", "Start", "R", "L", "U", "D"};

std::string first_line(const Zip& zip, const std::string& member, const std::string& otherwise = "") {
  const std::string text = zip.read(member).value_or(otherwise);
  return std::string(trimmed(TextLines(member, text).next().value_or("")));
}

bool takes_pads(std::string_view port) {
  return port.find("gamepad") != std::string_view::npos || port.starts_with("multitap");
}

void read_pad(std::size_t pad, std::string_view field, std::span<const std::string_view> places,
              Movie& movie) {
  for (std::size_t place = 0; place < field.size(); ++place) {
    if (is_held(field[place])) movie.hold(pad, place < places.size() ? places[place] : "extra buttons");
  }
}

}  // namespace

void read_lsmv(const Zip& zip, Movie& movie) {
  const std::string type = first_line(zip, "gametype");
  const bool game_boy = type == "gdmg" || type.starts_with("ggbc");
  const std::string port = first_line(zip, "port1", "gamepad");
  const bool has_pad = game_boy || takes_pads(port);
  const bool second_is_pad = takes_pads(first_line(zip, "port2", "gamepad"));
  const auto places = game_boy ? std::span<const std::string_view>(game_boy_places) : snes_places;
  movie.console = game_boy || type.starts_with("sgb") ? consoles::game_boy : consoles::snes;
  movie.format = Movie::Format::lsmv;
  movie.emulator = "lsnes";
  movie.rom_name = first_line(zip, "rom.hint");
  movie.rom_digest = lower_case(first_line(zip, "rom.sha256"));
  if (zip.has_data("moviesram.")) movie.start = Movie::Start::saved_game;
  if (zip.has("savestate") || zip.has("savestate.anchor")) movie.start = Movie::Start::savestate;
  movie.pal = type.ends_with("pal");
  if (!has_pad) movie.remarks.push_back("port 1 has no pad, but " + in_quotes(port));

  const std::string input = zip.read("input").value_or("");
  TextLines lines(movie.name + ": input", input);
  while (const auto line = lines.next()) {
    if (trimmed(*line).empty()) continue;
    const auto fields = fields_of(*line);
    const bool new_frame = line->starts_with('F');
    if (new_frame) movie.add_record();
    if (movie.records == 0) lines.fail("the first line does not begin a frame with F");
    if (fields[0].size() > 1 && is_held(fields[0][1])) movie.hold("reset");
    if (!new_frame) {
      movie.hold("further polls within a frame");
      continue;
    }
    if (has_pad && (fields.size() < 2 || fields[1].size() < places.size()))
      lines.fail(fmt::format("the record is cut short: a pad has {} places", places.size()));
    for (std::size_t pad = 1; pad < fields.size(); ++pad) {
      if (has_pad && (pad == 1 || second_is_pad)) {
        read_pad(pad, fields[pad], places, movie);
      } else if (fields[pad].find_first_not_of(". 0") != std::string_view::npos) {
        movie.hold("other devices");
      }
    }
  }
}

}  // namespace hbx
