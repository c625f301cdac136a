#include "cmd/import_options.hpp"

#include <filesystem>

#include "cmd/common.hpp"
#include "traces/rigs/known_roms.hpp"
#include "traces/rigs/registry.hpp"
#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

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
      {"--lag-flag", "NAME", &into.lag_flag, "For a bare log: drop the rows on which this column is set"},
      {"--lag-count", "NAME", &into.lag_count, "For a bare log: drop the rows on which this column rises"},
      {"--first-only", "", &into.first_only,
       "For two logs with the same columns: these options describe only the first"},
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

std::optional<std::string> movie_advice(const std::string& path) {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing) || !looks_like_movie(path)) return std::nullopt;
  std::string game;
  try {
    game = read_known_movie(path).game;
  } catch (const Error& error) {
    return error.what();
  }
  const std::string advice =
      printable(path) +
      " is an input movie, which holds no stage and no figures. Make a trace of it first:\n  ";
  const std::string movie = shell_word(path.starts_with('-') ? "./" + path : path);
  if (!game.empty() && rig_of(game) == nullptr)
    return advice + "hbx replay STAGE --inputs " + movie + " -o run.zst";
  return advice + "hbx record " + (game.empty() ? "GAME" : game) + " --on rom:ROM --movie " + movie +
         " -o run/";
}

void refuse_movie(const std::string& path) {
  if (const auto advice = movie_advice(path)) throw Error(*advice);
}

void mention(const Movie& movie, const Script& script) {
  for (const std::string& remark : script.remarks) complain(movie.name + ": " + remark);
}

}  // namespace hbx
