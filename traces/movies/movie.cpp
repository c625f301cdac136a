#include "traces/movies/movie.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "model/error.hpp"
#include "traces/format/limits.hpp"
#include "traces/format/rows.hpp"
#include "traces/format/whole_file.hpp"
#include "traces/movies/formats.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

std::string extension_of(const std::string& name) {
  return lower_case(std::filesystem::path(name).extension().string());
}

[[noreturn]] void refuse(const Movie& movie) {
  throw Error(movie.name +
              ": this is no movie that hbx reads: .fm2, .bk2, .tasproj, .gmv, .lsmv, .smv, .vbm, .sol, .r08, "
              ".r16m, .tas, or a "
              "table with the columns 'frame' and 'input'");
}

void read_zipped(std::string_view bytes, Movie& movie) {
  const Zip zip(movie.name, bytes);
  if (zip.has("Input Log.txt")) return read_bk2(zip, movie);
  if (zip.has("input") && zip.has("gametype")) return read_lsmv(zip, movie);
  throw Error(movie.name +
              ": this zip is no movie that hbx reads: it has neither BizHawk's 'Input Log.txt' nor lsnes's "
              "'input' and 'gametype'. If a movie is packed in it, unpack that first");
}

// The first line that only one format has decides. A .tas of bare counts has none, so there the name does.
void read_text(std::string_view text, const std::string& folder, Movie& movie) {
  TextLines lines(movie.name, text);
  while (const auto line = lines.next()) {
    if (line->size() > limits::line_bytes || lines.number() > limits::header_lines) break;
    const auto [key, value] = key_and_value(*line);
    if (key == "version" && parse_integer(value)) return read_fm2(text, movie);
    if (is_sol_record(*line)) return read_sol(text, movie);
    if (table_of(*line)) return read_input_table(text, movie);
    if (is_tas_input(*line)) return read_tas(text, folder, movie);
  }
  if (extension_of(movie.name) != ".tas") refuse(movie);
  read_tas(text, folder, movie);
}

}  // namespace

void Movie::add_record() {
  if (records == limits::movie_records)
    throw Error(fmt::format("{}: the movie is past the limit of {} records", name, limits::movie_records));
  ++records;
}

void Movie::hold(std::string_view track) {
  auto found = std::ranges::find(tracks, track, &Track::name);
  if (found == tracks.end()) found = tracks.insert(found, {std::string(track)});
  if (found->held.size() + 1 < records) found->held.resize(records - 1);
  if (found->held.size() < records) found->held.push_back(true);
}

void Movie::hold(Pad pad) {
  for (const char letter : pad.text()) hold({&letter, 1});
}

void Movie::hold(std::size_t pad, std::string_view button) {
  if (pad == 1) return hold(button);
  const Pad known = button_of(button);
  if (pad == 2 && known.bits == 0) return hold(fmt::format("pad 2's {}", button));
  hold(fmt::format("pad {}", pad));
  if (pad != 2) return;
  second_pad.resize(records);
  second_pad.back().bits |= known.bits;
}

Pad button_of(std::string_view track) {
  if (track == "Start") return Pad::start;
  if (track == "Select") return Pad::select;
  return track.size() == 1 ? Pad::of(track) : Pad{};
}

Movie parse_movie(const std::string& name, std::string_view bytes, const std::string& folder) {
  Movie movie{name};
  if (bytes.empty()) throw Error(name + ": the file is empty");
  if (extension_of(name) == ".r08") {
    read_r08(bytes, movie);
  } else if (extension_of(name) == ".r16m") {
    read_r16m(bytes, movie);
  } else if (is_zip(bytes)) {
    read_zipped(bytes, movie);
  } else if (const std::string plain = all_text(name, bytes); plain.starts_with("Gens Movie TEST")) {
    read_gmv(plain, movie);
  } else if (plain.starts_with("SMV\x1A")) {
    read_smv(plain, movie);
  } else if (plain.starts_with("VBM\x1A")) {
    read_vbm(plain, movie);
  } else {
    read_text(plain, folder, movie);
  }
  if (movie.records == 0) throw Error(name + ": it holds no input records");
  return movie;
}

Movie read_movie(const std::string& path) {
  const bool piped = path == "-";
  const std::string name = piped ? "standard input" : path;
  const auto slash = path.rfind('/');
  const std::string folder = piped ? "" : slash == std::string::npos ? "." : path.substr(0, slash + 1);
  Movie movie = parse_movie(name, all_bytes(name, *open_file(path)), folder);
  movie.files.push_back(path);
  return movie;
}

bool looks_like_movie(const std::string& path) {
  constexpr std::array extensions{".fm2",  ".bk2",  ".tasproj", ".mmo", ".sol", ".r08",
                                  ".r16m", ".lsmv", ".gmv",     ".smv", ".vbm", ".tas"};
  constexpr std::array openings{"PK\3\4",  "version 3", "Gens Movie", "SMV\x1A",
                                "VBM\x1A", "lsmv\x1A",  "|..|"};
  if (std::ranges::count(extensions, extension_of(path)) > 0) return true;
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(path, unreadable)) return false;
  std::string head(16, 0);
  std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
  return std::ranges::any_of(openings, [&](const char* opening) { return head.starts_with(opening); });
}

void require_buttons(std::span<const Pad> inputs, std::string_view letters, std::string_view holder) {
  const int known = Pad::of(letters).bits;
  const auto found = std::ranges::find_if(inputs, [&](Pad pad) { return pad.without(known).bits != 0; });
  if (found == inputs.end()) return;
  throw Error(fmt::format(
      "frame {0} holds {1}, but {2} has only {3}: give --buttons {1}={4} to rename it, or --buttons {1}= to "
      "leave it out",
      found - inputs.begin() + 1, found->without(known).text().front(), holder, letters, letters[4]));
}

}  // namespace hbx
