// The inputs of a trace, a case, a script or a log, as a movie.
#include <fmt/format.h>

#include <utility>

#include "model/error.hpp"
#include "traces/format/header.hpp"
#include "traces/format/log.hpp"
#include "traces/format/reader.hpp"
#include "traces/movies/formats.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

void read_trace_inputs(Lines lines, Movie& movie) {
  const auto reader = open_trace(std::move(lines));
  Trace trace = reader->head();
  movie.game = trace.setup.game->id;
  movie.rom_digest = lower_case(trace.note("rom-sha1"));
  for (bool more = true; more;) {
    more = reader->read(trace, 4096);
    for (const Pad pad : trace.setup.inputs) {
      movie.add_record();
      movie.hold(pad);
    }
    trace.setup.inputs.clear();
    trace.frames.keep_rows(1);
  }
}

void read_log_inputs(Lines lines, Movie& movie) {
  const Log log = read_log(std::move(lines), {}, Game{}, {});
  if (!log.input_problem.empty()) throw Error(log.input_problem);
  movie.remarks = log.remarks;
  for (std::size_t row = 0; row < log.inputs.size(); ++row) {
    if (log.frames[row] == 0 && log.inputs[row].bits == 0) continue;
    movie.add_record();
    if (std::cmp_not_equal(log.frames[row], movie.records)) {
      throw Error(log.frames[row] <= 0
                      ? movie.name + ": row 0 is the start and has no input: number the inputs from 1"
                      : fmt::format("{}: the row of frame {} is missing", movie.name, movie.records));
    }
    movie.hold(log.inputs[row]);
  }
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
