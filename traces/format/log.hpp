// A bare log: a CSV or TSV table of figures, with no hbx header.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "traces/format/header.hpp"
#include "traces/format/log_layout.hpp"

namespace hbx {

struct Log {
  std::string name{};
  Frames table{};                      // a row for each of `frames`
  std::vector<std::int64_t> frames{};  // rising, with gaps where the log has them
  bool numbered = false;               // whether the log, or an option, says which frames they are
  std::vector<Pad> inputs{};           // by row; none if the log has no input column that can be read
  std::string input_problem{};         // and then why not, if it has such a column
  bool one_jump_button = false;        // whether A stands for any of the game's jump buttons
  std::vector<std::string> remarks{};
};

// The table begins at the first line that names one of the game's fields, one of `channels`, or a column in
// the options. Such columns must hold numbers. Throws Error, as "FILE:LINE: cause", at bad input.
Log read_log(Lines lines, const LogOptions& options, const Game& game,
             const std::vector<std::string>& channels);

// The `key: value` lines at the head of a text, however a spreadsheet or an accident has left their `#`.
std::vector<HeaderLine> header_keys(std::string_view text);
// Whether a text has no part of an hbx header. A trace with a damaged header is not bare.
bool is_bare(std::string_view text);
// Whether it is OpenGGF's physics.csv.
bool is_openggf_log(std::string_view text);

// Button letters of any game, in either case. Blanks, dots and `+` are passed over.
std::optional<Pad> parse_letters(std::string_view text);

}  // namespace hbx
