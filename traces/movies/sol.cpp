// The solutions of JaffarPlus and its quickerNES family of cores. A line is a frame, written as in BizHawk's
// input log: |Pr|pad 1|pad 2|. There is no header, so the letters that are held tell the console.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "traces/format/whole_file.hpp"
#include "traces/movies/formats.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

struct SolPad {
  std::string_view letters;
  std::string_view console;
  std::string_view emulator;
};

constexpr std::array<SolPad, 4> sol_pads{{{"UDLRSsBA", consoles::nes, "quickerNES"},
                                          {"UDLRABCS", consoles::mega_drive, "quickerGPGX"},
                                          {"UDLRsSYBXAlr", consoles::snes, "quickerSnes9x"},
                                          {"UDLRABCSXYZM", consoles::mega_drive, "quickerGPGX"}}};

bool fits_letters(std::string_view field, std::string_view letters) {
  return std::ranges::equal(field, letters,
                            [](char place, char own) { return place == '.' || place == own; });
}

std::string_view track_of_letter(const char& letter) {
  switch (letter) {
    case 'S': return "Start";
    case 's': return "Select";
    case 'M': return "Mode";
    case 'l': return "shoulder L";
    case 'r': return "shoulder R";
    default: return {&letter, 1};
  }
}

}  // namespace

bool is_sol_record(std::string_view line) {
  line = trimmed(line);
  return line.size() > 4 && line[0] == '|' && fits_letters(line.substr(1, 2), "Pr") && line[3] == '|';
}

void read_sol(std::string_view text, Movie& movie) {
  movie.format = Movie::Format::sol;
  std::vector<SolPad> candidates(sol_pads.begin(), sol_pads.end());
  TextLines lines(movie.name, text);
  while (const auto raw = lines.next()) {
    const std::string_view line = trimmed(*raw);
    if (line.empty()) continue;
    if (!is_sol_record(line) || !line.ends_with('|'))
      lines.fail(in_quotes(line) +
                 " is no record: it should read |..|UDLRSsBA|, with a dot for each button not held");
    const auto fields = fields_of(line.substr(1, line.size() - 2));
    movie.add_record();
    if (is_held(fields[0][0])) movie.hold("power");
    if (is_held(fields[0][1])) movie.hold("reset");
    for (std::size_t pad = 1; pad < fields.size(); ++pad) {
      std::erase_if(candidates, [&](const SolPad& one) { return !fits_letters(fields[pad], one.letters); });
      if (candidates.empty())
        lines.fail(fmt::format("pad {} is {}, which is no pad of this movie's console", pad,
                               in_quotes(fields[pad])));
      for (const char& letter : fields[pad]) {
        if (is_held(letter)) movie.hold(pad, track_of_letter(letter));
      }
    }
  }
  movie.console = candidates.front().console;
  movie.emulator = candidates.front().emulator;
}

}  // namespace hbx
