// The options that describe other people's files: logs for `diff`, and movies for `import`, `export` and
// `replay`.
#pragma once

#include "cmd/command.hpp"
#include "traces/format/log_layout.hpp"
#include "traces/movies/script.hpp"

namespace hbx {

Options log_options(LogOptions& into);
Options script_options(ScriptOptions& into);

// Says what to run instead, if a file that should be a trace is a movie. The second throws that as an Error.
std::optional<std::string> movie_advice(const std::string& path);
void refuse_movie(const std::string& path);

// Tells the user what the script lacks of its movie.
void mention(const Movie& movie, const Script& script);

}  // namespace hbx
