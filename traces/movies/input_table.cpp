// The inputs of a trace, a case, a script or a log, as a movie.
#include <fmt/format.h>

#include <utility>

#include "model/error.hpp"
#include "traces/format/header.hpp"
#include "traces/format/log.hpp"
#include "traces/format/pieces.hpp"
#include "traces/movies/formats.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

void read_trace_inputs(Lines lines, Movie& movie) {
  const auto reader = open_trace(std::move(lines));
  movie.game = reader->head().setup.game->id;
  movie.rom_digest = lower_case(reader->head().note("rom-sha1"));
  for (Pieces pieces(*reader); pieces.next();) {
    for (const Pad pad : pieces.piece.setup.inputs) {
      movie.add_record();
      movie.hold(pad);
    }
  }
}

void read_log_inputs(Lines lines, Movie& movie) {
  const Game no_game{};
  Table table = find_log_table(lines, {});
  LogRows rows(std::move(lines), std::move(table), {}, no_game);
  while (rows.next()) {
    const LogRows::Row& row = rows.row();
    if (!row.input) rows.refuse_input();
    if (row.frame == 0 && row.input->bits == 0) continue;
    movie.add_record();
    if (std::cmp_not_equal(row.frame, movie.records)) {
      throw Error(row.frame <= 0
                      ? movie.name + ": row 0 is the start and has no input: number the inputs from 1"
                      : fmt::format("{}: the row of frame {} is missing", movie.name, movie.records));
    }
    movie.hold(*row.input);
  }
  movie.remarks = rows.remarks();
}

}  // namespace

void read_input_table(std::string_view text, Movie& movie) {
  Lines lines(movie.name, open_buffer(text));
  movie.record = Movie::Record::pad_read;
  bool staged = false;
  for (const HeaderLine& line : header_keys(lines.ahead())) {
    if (line.key == "hbx-trace") check_version(line, lines);
    if (line.key == "console") movie.console = printable(line.value);
    if (line.key == "rom-name") movie.rom_name = line.value;
    staged = staged || line.key == "game" || line.key == "row";
  }
  (staged ? read_trace_inputs : read_log_inputs)(std::move(lines), movie);
}

}  // namespace hbx
