#include "cmd/import_options.hpp"

#include "cmd/common.hpp"

namespace hbx {

Options log_options(LogOptions& into) {
  return {
      {"--columns", "x=NAME,...", &into.columns,
       "For a bare log: the column of each channel; x=px+sub adds two"},
      {"--scale", "NAME=N,...", &into.scales, "For a bare log: multiply a column, as by 60, -1 or 1/256"},
      {"--offset", "x=N,...", &into.offsets, "For a bare log: then add this to a channel"},
      {"--hex", "NAME,...", &into.hex, "For a bare log: its hexadecimal columns, or all"},
      {"--signed", "NAME=BITS,...", &into.signed_bits, "For a bare log: its two's complement columns"},
      {"--frame-offset", "N", &into.frame_offset, "For a bare log: add this to its frame numbers"},
      {"--lag-counter", "NAME", &into.lag_counter,
       "For a bare log: drop the rows on which this column stands still"},
  };
}

Options script_options(ScriptOptions& into) {
  return {
      {"--from", "N", &into.from, "Begin with this input record, counted from 1"},
      {"--to", "N", &into.to, "End with this input record"},
      {"--buttons", "K=J,...", &into.buttons, "Take one button for another; K= leaves it out"},
      {"--drop-lag", "", &into.drop_lag, "Drop the records that a .tasproj marks as lag frames"},
      {"--root", "FOLDER", &into.root, "Let a .tas read files from below this folder (its project's)"},
  };
}

void mention(const Movie& movie, const Script& script) {
  for (const std::string& remark : script.remarks) complain(movie.name + ": " + remark);
}

}  // namespace hbx
