#include "traces/movies/splice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/error.hpp"
#include "traces/format/limits.hpp"

namespace hbx {
namespace {

std::vector<Controls> converted(const Movie& movie, const Continuation& continuation,
                                std::string_view made_on, std::string_view emulator, const AddLag& add_lag) {
  std::vector<Controls> controls = controls_of(movie, continuation.after);
  std::ranges::copy(controls_of(continuation.inputs), std::back_inserter(controls));
  if (movie.record == Movie::Record::pad_read) {
    if (!add_lag) {
      throw Error(movie.name +
                  " has no records for lag frames, and an emulator's movie needs them: give --on rom:FILE, "
                  "so that the game can tell where they are");
    }
    controls = add_lag(controls);
  }
  const auto drop = std::min<std::ptrdiff_t>(records_to_drop(made_on, emulator), std::ssize(controls));
  controls.erase(controls.begin(), controls.begin() + std::max<std::ptrdiff_t>(drop, 0));
  if (drop < 0) controls.insert(controls.begin(), static_cast<std::size_t>(-drop), Controls{});
  return controls;
}

}  // namespace

Continuation continuation_of(const Trace& trace, const std::string& name) {
  const std::vector<u32>& records = trace.frames.records;
  if (records.empty() || records.front() == 0) {
    throw Error(name +
                " has no 'record' column, so its place in a movie is not known: it must come from "
                "'hbx record --movie', or from a search that starts on such a trace");
  }
  Continuation continuation{.after = records.front()};
  for (std::size_t row = 1; row <= trace.setup.inputs.size(); ++row) {
    const std::size_t previous = continuation.after + continuation.inputs.size();
    const std::size_t record = row < records.size() && records[row] != 0 ? records[row] : previous + 1;
    if (record <= previous || record > limits::movie_records) {
      throw Error(fmt::format("{}: frame {} has record {}, but records must rise, up to the limit of {}",
                              name, row, record, limits::movie_records));
    }
    continuation.inputs.resize(record - continuation.after, trace.setup.inputs[row - 1]);
  }
  return continuation;
}

std::string spliced(const Movie& movie, const Continuation& continuation, Movie::Format format,
                    const MovieLabel& label, const AddLag& add_lag) {
  if (continuation.after > movie.records) {
    throw Error(
        fmt::format("{} has {} records, but the new inputs follow record {}: they are of another movie",
                    movie.name, movie.records, continuation.after));
  }
  if (format == Movie::Format::fm2) {
    if (movie.format == format) return continued_fm2(movie, continuation);
    if (label.console != consoles::nes) throw Error("an .fm2 is for the NES alone: write a .bk2");
    return fm2_bytes(converted(movie, continuation, label.emulator, "FCEUX", add_lag), label);
  }
  if (movie.format == format) return continued_bk2(movie, continuation);
  return bk2_bytes(converted(movie, continuation, label.emulator, bk2_core_name(label), add_lag), label);
}

}  // namespace hbx
