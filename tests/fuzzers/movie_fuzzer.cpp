// Any bytes are either refused with an Error, or are a movie whose inputs survive being exported and read
// again.
#include <cstdint>
#include <cstdlib>

#include "model/error.hpp"
#include "traces/movies/script.hpp"
#include "traces/movies/splice.hpp"
#include "traces/rigs/known_roms.hpp"

namespace {

using namespace hbx;

// A mutated zip fails its checksum, so text that looks like a member is packed afresh.
std::string packed_if_member(const std::string& bytes) {
  if (bytes.starts_with('['))
    return zip_bytes({{"Header.txt", (bytes.size() % 2 == 0 ? "Platform NES\n" : "Platform GEN\n") + bytes},
                      {"Input Log.txt", bytes}});
  if (bytes.starts_with('{'))
    return zip_bytes({{"Input Log.txt", "LogKey:#A|\n|A|\n|.|\n"}, {"LagLog", bytes}});
  if (bytes.starts_with("Mesen"))
    return zip_bytes(
        {{"GameSettings.txt", bytes}, {"Input.txt", bytes.substr(std::min(bytes.find('|'), bytes.size()))}});
  if (bytes.starts_with('F')) return zip_bytes({{"gametype", "snes_ntsc"}, {"input", bytes}});
  return bytes;
}

void check_export(const Movie& movie) {
  const Script script = script_of(movie, {}, nullptr);
  for (const std::string_view letters : {"UDLRAB", "UDLRJXG"}) {
    std::vector<Pad> inputs = script.inputs;
    for (Pad& pad : inputs) pad = pad.bits & Pad::of(letters).bits;
    const std::string bytes =
        letters == "UDLRAB" ? fm2_bytes(controls_of(inputs), label_of(movie)) : tas_bytes(inputs);
    if (script_of(parse_movie("again.tas", bytes), {}, nullptr).inputs != inputs) std::abort();
  }
}

// A continued movie must have its old inputs up to the cut, and then the new ones.
void check_splice(const Movie& movie) {
  const Continuation continuation{.after = (movie.records + 1) / 2, .inputs = {Pad::right, Pad::a}};
  std::string bytes;
  try {
    bytes = spliced(movie, continuation, movie.format, {});
  } catch (const Error&) {
    return;
  }
  std::vector<Pad> wanted = script_of(movie, {.to = std::to_string(continuation.after)}, nullptr).inputs;
  wanted.insert(wanted.end(), continuation.inputs.begin(), continuation.inputs.end());
  if (script_of(parse_movie("again", bytes), {}, nullptr).inputs != wanted) std::abort();
}

// The replay files have no header, so the first byte chooses their names.
std::string name_for(const std::string& bytes) {
  if (bytes.starts_with('\x08')) return "movie.r08";
  return bytes.starts_with('\x16') ? "movie.r16m" : "movie.tas";
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string file(reinterpret_cast<const char*>(bytes), size);
  Movie movie;
  try {
    movie = parse_movie(name_for(file), packed_if_member(file));
  } catch (const Error&) {
    return 0;
  }
  if (movie.records > 1000) return 0;
  check_export(movie);
  if (!movie.bytes.empty()) check_splice(movie);
  return 0;
}
