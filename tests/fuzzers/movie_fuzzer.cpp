// Any bytes are either refused with an Error, or are a movie whose inputs survive being exported and read
// again.
#include <cstdint>
#include <cstdlib>

#include "model/error.hpp"
#include "traces/movies/script.hpp"
#include "traces/rigs/known_roms.hpp"

namespace {

using namespace hbx;

// A mutated zip fails its checksum, so text that looks like a member is packed afresh.
std::string packed_if_member(const std::string& bytes) {
  if (bytes.starts_with('[')) return zip_bytes({{"Header.txt", bytes}, {"Input Log.txt", bytes}});
  if (bytes.starts_with('{'))
    return zip_bytes({{"Input Log.txt", "LogKey:#A|\n|A|\n|.|\n"}, {"LagLog", bytes}});
  if (bytes.starts_with('F')) return zip_bytes({{"gametype", "snes_ntsc"}, {"input", bytes}});
  return bytes;
}

void check_export(const Movie& movie) {
  const Script script = script_of(movie, {}, nullptr);
  for (const std::string_view letters : {"UDLRAB", "UDLRJXG"}) {
    std::vector<Pad> inputs = script.inputs;
    for (Pad& pad : inputs) pad = pad.bits & Pad::of(letters).bits;
    const std::string bytes = letters == "UDLRAB" ? fm2_bytes(inputs, label_of(movie)) : tas_bytes(inputs);
    if (script_of(parse_movie("again.tas", bytes), {}, nullptr).inputs != inputs) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  Movie movie;
  try {
    movie = parse_movie("movie.tas", packed_if_member({reinterpret_cast<const char*>(bytes), size}));
  } catch (const Error&) {
    return 0;
  }
  if (movie.records <= 1000) check_export(movie);
  return 0;
}
