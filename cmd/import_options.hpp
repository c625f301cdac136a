// These options describe other people's files: logs for `diff`, and movies for `import`, `export` and
// `replay`.
#pragma once

#include "cmd/command.hpp"
#include "traces/format/log_layout.hpp"
#include "traces/movies/script.hpp"

namespace hbx {

Options log_options(LogOptions& into);
Options script_options(ScriptOptions& into);

// If a file that should be a trace is a movie, movie_advice says what to run instead, and refuse_movie throws
// that as an Error.
std::optional<std::string> movie_advice(const std::string& path);
void refuse_movie(const std::string& path);

// Tells the user which parts of the movie the script could not hold.
void mention(const Movie& movie, const Script& script);

}  // namespace hbx
