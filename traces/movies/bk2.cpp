// BizHawk's movies and TAStudio projects: a zip whose input log names its own columns.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "traces/format/limits.hpp"
#include "traces/format/whole_file.hpp"
#include "traces/movies/formats.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

struct Platform {
  std::string_view id;
  std::string_view console;
  std::string_view core;
  std::string_view letters;
  std::string_view log_key;
};

constexpr std::array<Platform, 4> platforms{{
    {"NES", consoles::nes, "NesHawk", "UDLRAB",
     "#Power|Reset|#P1 Up|P1 Down|P1 Left|P1 Right|P1 Start|P1 Select|P1 B|P1 A|"},
    {"GB", consoles::game_boy, "Gambatte", "UDLRAB", "#Up|Down|Left|Right|Start|Select|B|A|Power|"},
    {"GEN", consoles::mega_drive, "Genplus-gx", "UDLRABC",
     "#Power|Reset|#P1 Up|P1 Down|P1 Left|P1 Right|P1 A|P1 B|P1 C|P1 Start|"},
    {"SNES", consoles::snes, "Snes9x", "UDLRABXY",
     "#Reset|Power|#P1 Up|P1 Down|P1 Left|P1 Right|P1 Select|P1 Start|P1 Y|P1 B|P1 X|P1 A|P1 L|P1 R|"},
}};

struct LogColumn {
  std::size_t pad;
  std::string track;
};

std::string track_of(std::string_view column) {
  if (column == "Up" || column == "Down" || column == "Left" || column == "Right") return {column[0]};
  if (column == "Power" || column == "Reset") return lower_case(column);
  if (column == "L" || column == "R") return fmt::format("shoulder {}", column);
  const bool foreign_letter = column.size() == 1 && column.find_first_of("ABCXYZ") == std::string_view::npos;
  return (foreign_letter ? "button " : "") + printable(column.substr(0, 40));
}

LogColumn column_of(std::string_view name) {
  if (name.size() > 3 && name[0] == 'P' && name[1] >= '1' && name[1] <= '9' && name[2] == ' ')
    return {static_cast<std::size_t>(name[1] - '0'), track_of(name.substr(3))};
  return {1, track_of(name)};
}

void read_header(std::string_view text, Movie& movie) {
  bool savestate = false;
  bool saved_game = false;
  TextLines lines(movie.name, text);
  while (const auto line = lines.next()) {
    const auto [key, value] = key_and_value(*line);
    const bool set = lower_case(value) == "true" || value == "1";
    if (key == "gamename") movie.rom_name = value;
    if (key == "sha1") movie.rom_digest = lower_case(value);
    if (key == "startsfromsavestate") savestate = set;
    if (key == "startsfromsaveram") saved_game = set;
    if (key == "pal") movie.pal = set;
    if (key == "core") movie.emulator = printable(value.substr(0, 40));
    if (key != "platform") continue;
    const auto* known = std::ranges::find(platforms, value == "GBC" ? "GB" : value, &Platform::id);
    movie.console = known == platforms.end() ? printable(value.substr(0, 40)) : std::string(known->console);
  }
  if (saved_game) movie.start = Movie::Start::saved_game;
  if (savestate) movie.start = Movie::Start::savestate;
  if (movie.emulator.starts_with("Sub")) movie.record = Movie::Record::subframe;
}

// In each group the axes come first, each a number and a comma. Then a button takes one character.
void read_record(std::string_view line, const std::vector<LogColumn>& tracks, const TextLines& lines,
                 Movie& movie) {
  movie.add_record();
  std::size_t column = 0;
  for (std::string_view group : fields_of(line)) {
    for (; !group.empty(); ++column) {
      if (column == tracks.size())
        lines.fail(fmt::format("this record has more than the {} columns that LogKey names", tracks.size()));
      const auto comma = group.find(',');
      if (comma == std::string_view::npos) {
        if (is_held(group[0])) movie.hold(tracks[column].pad, tracks[column].track);
        group.remove_prefix(1);
      } else {
        if (trimmed(group.substr(0, comma)) != "0")
          movie.hold(tracks[column].pad, "analog " + tracks[column].track);
        group.remove_prefix(comma + 1);
      }
    }
  }
  if (column < tracks.size())
    lines.fail(fmt::format("this record has {} columns, but LogKey names {}", column, tracks.size()));
}

void read_inputs(std::string_view text, Movie& movie) {
  TextLines lines(movie.name + ": Input Log.txt", text);
  std::vector<LogColumn> tracks;
  while (const auto raw = lines.next()) {
    const std::string_view line = trimmed(*raw);
    if (line.starts_with("LogKey:") && tracks.empty()) {
      if (line.size() > limits::line_bytes) lines.fail("the LogKey line is too long");
      for (const std::string_view column : words_of(line.substr(7), "#|"))
        tracks.push_back(column_of(column));
      if (tracks.size() > limits::table_columns)
        lines.fail(fmt::format("LogKey is past the limit of {} columns", limits::table_columns));
    } else if (line.starts_with('|')) {
      if (tracks.empty()) lines.fail("no LogKey line names the columns");
      read_record(line, tracks, lines, movie);
    } else if (!line.empty() && line != "[Input]" && line != "[/Input]") {
      lines.fail(in_quotes(line) + " is no record: a record begins with |");
    }
  }
}

// The first line is {"1":true,"2":false,...}: by the count of frames played, whether the last one lagged.
void read_lag_log(std::string_view text, Movie& movie) {
  text = TextLines(movie.name, text).next().value_or("");
  bool sound = text.starts_with('{') && text.ends_with('}');
  movie.lag.resize(movie.records);
  for (text = sound ? text.substr(1, text.size() - 2) : ""; sound && !text.empty();) {
    const std::string_view entry = text.substr(0, std::min<std::size_t>(text.find(','), 40));
    text.remove_prefix(std::min(entry.size() + 1, text.size()));
    const auto words = words_of(entry, "\": ");
    const auto frame = words.size() == 2 ? parse_integer(words[0]) : std::nullopt;
    sound = frame && (words[1] == "true" || words[1] == "false");
    if (sound && *frame > 0 && *frame <= std::ssize(movie.lag))
      movie.lag[static_cast<std::size_t>(*frame) - 1] = words[1] == "true";
  }
  if (sound) return;
  movie.lag.clear();
  movie.remarks.emplace_back("its LagLog is in a form that is not read");
}

const Platform& platform_for(std::span<const Pad> inputs, const MovieLabel& label) {
  const auto* found = std::ranges::find(platforms, label.console, &Platform::console);
  if (found != platforms.end()) return *found;
  int held = 0;
  for (const Pad pad : inputs) held |= pad.bits;
  found =
      std::ranges::find_if(platforms, [&](const Platform& one) { return Pad::of(one.letters).all(held); });
  return found == platforms.end() ? platforms.back() : *found;
}

}  // namespace

void read_bk2(const Zip& zip, Movie& movie) {
  movie.format = Movie::Format::bk2;
  read_header(zip.read("Header.txt").value_or(""), movie);
  read_inputs(zip.read("Input Log.txt").value_or(""), movie);
  if (const auto lag_log = zip.read("LagLog")) read_lag_log(*lag_log, movie);
}

std::string bk2_bytes(std::span<const Pad> inputs, const MovieLabel& label) {
  const Platform& platform = platform_for(inputs, label);
  require_buttons(inputs, platform.letters, fmt::format("a .bk2 movie for the {}", platform.console));
  std::string all_held = "|";
  for (const std::string_view group : words_of(platform.log_key, "#")) {
    for (const std::string_view column : words_of(group, "|")) {
      const std::string track = column_of(column).track;
      all_held += track.size() == 1 ? track : ".";
    }
    all_held += '|';
  }
  std::string log = fmt::format("[Input]\nLogKey:{}\n", platform.log_key);
  for (const Pad pad : inputs) {
    for (const char place : all_held) log += place == '|' || pad.any(Pad::of({&place, 1}).bits) ? place : '.';
    log += '\n';
  }
  std::string header = fmt::format("MovieVersion BizHawk v2.0.0\nPlatform {}\nCore {}\nGameName {}\n",
                                   platform.id, platform.core, label.rom_name);
  if (!label.rom_sha1.empty()) header += "SHA1 " + label.rom_sha1 + '\n';
  return zip_bytes({{"Header.txt", header}, {"Input Log.txt", log + "[/Input]\n"}});
}

}  // namespace hbx
