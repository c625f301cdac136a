// The user's movies, recorded on the user's ROMs, and the places in them that the benchmark searches from.
#pragma once

#include <string>
#include <vector>

#include "fuzz/find/property.hpp"
#include "traces/support/scratch_folder.hpp"

namespace hbx::bench {

// A trace of one visit to an area, and the files that it was recorded from.
struct Run {
  std::string rom;
  std::string movie;
  Trace trace;
};

// A frame of a run, and where the run is some frames later.
struct Stretch {
  const Run* run;
  std::string kind;
  std::size_t frame;
  std::string goal;

  std::string name() const;
};

// Gives the shell command that runs the hbx beside this program.
std::string hbx_command();
// Runs it to its end, and gives all that it printed.
std::string run_hbx(const std::string& arguments);

// Plays a movie from power-on with `hbx record`. `options` may name another emulator than the ROM's own.
std::vector<Run> record_movie(const std::string& game, const std::string& rom, const std::string& movie,
                              const std::string& options);
// Does so for each movie in $HBX_MOVIES/GAME, on $HBX_ROMS/GAME.*. Gives none if either is missing.
std::vector<Run> record_movies(const std::string& game, const std::string& options);

// Gives this many stretches of 160 frames without an event, spread evenly over the runs. A quarter begin a
// level, and a third climb 64 px or more, as far as there are such. The goal is to be as far along and as
// high.
std::vector<Stretch> stretches_of(const std::vector<Run>& runs, std::size_t count);

struct Clip {
  std::size_t last_free_frame;
  int x;  // of his centre, as he comes out
};

// Gives the clips of a run, as a search from a start would count them.
std::vector<Clip> clips_in(const Trace& trace);

}  // namespace hbx::bench
