// A movie whose end is replaced by new inputs.
#pragma once

#include <functional>

#include "traces/format/trace.hpp"
#include "traces/movies/formats.hpp"

namespace hbx {

// Takes a trace's inputs, at the records that its `record` column gives. A gap in that column stands for lag
// records, which hold the buttons of the next row. Throws Error, calling the trace `name`, if it has no
// column.
Continuation continuation_of(const Trace& trace, const std::string& name);

// Turns records of pad reads into records of video frames, as the label's emulator plays them.
using AddLag = std::function<std::vector<Controls>(const std::vector<Controls>&)>;

// Writes the movie as an .fm2 or a .bk2, up to the continuation's start, and then the new inputs. In the
// movie's own format, all that comes before them is kept as it is. In another, the records are shifted to
// suit that emulator's power-on. Throws Error.
std::string spliced(const Movie& movie, const Continuation& continuation, Movie::Format format,
                    const MovieLabel& label, const AddLag& add_lag = {});

}  // namespace hbx
