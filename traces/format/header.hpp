// The `# key: value` lines of a trace, read and written.
#pragma once

#include <string>
#include <vector>

#include "traces/format/lines.hpp"
#include "traces/format/trace.hpp"

namespace hbx {

// Version 2 has events, records, a second layer, zones, patches and numbered shapes.
constexpr int format_version = 2;

struct HeaderLine {
  std::size_t number;
  std::string key;  // in lower case
  std::string value;
};

struct Header {
  Trace trace;  // without inputs or frames; its start holds the `state` line
  std::string end;
  Pad end_input;
  int version = format_version;
};

// Throws Error through `file`, which gives the message its name.
Header parse_header(const std::vector<HeaderLine>& lines, const Lines& file);
// Refuses a later format version. It can be asked before the rest of the file is understood.
void check_version(const HeaderLine& line, const Lines& file);

// Reads letters in either case, with or without separators. Throws Error, with the bare cause, at any other
// button.
Pad parse_buttons(std::string_view text, const Game& game);

// Gives the lines that describe a stage, as keys and values.
Notes stage_lines(const Stage& stage, const Game& game);
// Gives a header line that is safe in a terminal and in a spreadsheet, whatever its text.
std::string note_line(std::string_view key, std::string_view value);
// `row_0` names the settings that need no `state` line.
std::string header_text(const Trace& trace, const std::vector<std::string>& row_0, int version);
// Gives the lowest version that can hold the stage.
int version_for(const Stage& stage);

}  // namespace hbx
