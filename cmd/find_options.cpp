#include "cmd/find_options.hpp"

#include <fmt/format.h>

#include "cmd/common.hpp"
#include "fuzz/campaign/route_objective.hpp"
#include "traces/format/reader.hpp"
#include "traces/rigs/known_roms.hpp"
#include "traces/sources/movie_source.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

void check_combination(const std::string& find, const FindOptions& options) {
  const auto needs = [](bool given, std::string_view option, bool present, std::string_view other) {
    if (given && !present) throw Error(fmt::format("{} needs {}", option, other));
  };
  const bool starts = !options.start.empty();
  const bool route = find == name_of(Property::route);
  needs(starts, "--start", !find.empty(), "--find clip, stuck or route");
  needs(!options.forbid.empty(), "--forbid", !find.empty(), "--find clip, stuck or route");
  needs(route, "--find route", starts, "--start TRACE");
  needs(route, "--find route", !options.goal.empty(), "a --goal, such as 'x>=2700,y<100'");
  needs(!options.at.empty(), "--at", starts, "--start TRACE");
  needs(!options.goal.empty(), "--goal", starts, "--start TRACE");
  needs(!options.avoid.empty(), "--avoid", starts, "--start TRACE");
  needs(!options.movie.empty(), "--movie", starts, "--start TRACE");
  needs(!options.from.empty(), "--from", !options.movie.empty(), "--movie");
  needs(!options.memory.empty(), "--memory", route, "--find route");
}

StartPoint start_point_of(const FindOptions& options, const Game& game, const CompareOptions& compare) {
  const int frame = options.at.empty() ? 0 : parse_integer(options.at).value_or(-1);
  if (frame < 0) throw Error("--at is a frame of the trace, 0 or more, not " + in_quotes(options.at));
  Trace trace = read_trace(options.start);
  try {
    if (trace.setup.game != &game)
      throw Error(fmt::format("it is a trace of {}, not of {}", trace.setup.game->id, game.id));
    return {std::move(trace), static_cast<std::size_t>(frame), compare};
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", printable(options.start), error.what()));
  }
}

}  // namespace

Options find_options(FindOptions& into) {
  return {
      {"--start", "TRACE", &into.start, "Search from this trace's level and state, not on generated stages"},
      {"--at", "FRAME", &into.at, "The frame of that trace to start from (0)"},
      {"--goal", "TESTS", &into.goal, "Comparisons on fields that must all hold at the end: 'x>=2700,y<100'"},
      {"--avoid", "X,Y,W,H", &into.avoid, "A box that x and y must stay out of; may be given again"},
      {"--forbid", "BUTTONS", &into.forbid, "Buttons never to hold, alone or together: LR,UD or B"},
      {"--movie", "FILE", &into.movie,
       "The trace's movie: a rom: subject confirms by playing it from power-on"},
      {"--from", "N", &into.from, "The movie's record for the first frame, if `hbx record` was given one"},
      {"--memory", "BYTES", &into.memory, "The most that a route's search may take: 500M, 8G (1G)"},
  };
}

std::optional<Query> query_of(const std::string& find, const FindOptions& options, const Game& game,
                              const CompareOptions& compare) {
  check_combination(find, options);
  if (find.empty()) return std::nullopt;
  Query query{{property_named(find)}};
  if (query.property.kind != Property::route && !is_platform_game(game))
    throw Error("--find needs a platform game, with floors to start on, and " + game.id + " is not one");
  if (!options.goal.empty()) query.property.goal.emplace(game, options.goal);
  query.restrictions.forbid(game, options.forbid);
  query.restrictions.avoid(options.avoid);
  if (!options.start.empty()) query.start_from(start_point_of(options, game, compare));
  return query;
}

std::unique_ptr<Source> open_subject_from(const StartPoint& start, const FindOptions& options,
                                          const std::string& name, const SourceOptions& sources) {
  const Game& game = *start.setup().game;
  std::unique_ptr<Source> subject;
  if (!options.movie.empty()) {
    const RealGame real = find_real_game(name, game, sources);
    if (!start.record()) {
      throw Error(printable(options.start) +
                  " does not tell the movie's record at that frame: make it with 'hbx record --movie'");
    }
    subject = open_movie_source(
        real, Playlist(read_known_movie(options.movie), real, first_record_of(options.from)), *start.record(),
        Seconds(sources.timeout));
  } else if (!file_of_source(name).empty() && (start.record() || !start.setup().fits_arena())) {
    throw Error(
        "the real game gets to a real level only by playing there: give the trace's movie with --movie");
  } else {
    subject = open_source(name, game, sources);
  }
  Case one_frame = start.setup();
  one_frame.inputs.resize(1);
  subject->play(one_frame);
  return subject;
}

std::string advice_on(const Finding& best, const Query& query, const FindOptions& options) {
  std::string text;
  if (query.property.kind == Property::route)
    text = "The best route takes " + saving_text(query, best.size.frames) + '\n';
  text += fmt::format("Next: hbx show {} --beside {} -o paths.svg\n", path_word(best.path),
                      path_word(options.start));
  if (!query.start.value().record()) return text;
  return text +
         fmt::format("Then: hbx export {} --after {} -o better.{}\n", path_word(best.path),
                     options.movie.empty() ? "MOVIE" : path_word(options.movie),
                     options.movie.ends_with(".bk2") || options.movie.ends_with(".tasproj") ? "bk2" : "fm2");
}

std::size_t memory_of(const FindOptions& options) {
  constexpr std::uint64_t least = 10'000'000;
  const std::uint64_t bytes = count_of(options.memory.empty() ? "1G" : options.memory);
  if (bytes < least) throw Error("--memory is in bytes, and must be 10M or more");
  return bytes;
}

}  // namespace hbx
