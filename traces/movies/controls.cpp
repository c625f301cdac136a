#include "traces/movies/controls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/error.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

// A moment of an NES game that comes on frame n in QuickNES comes on frame n + `frames` in this emulator.
// The figures are those of Super Mario Bros.; a game that waits for the picture in another way may differ
// by 1.
struct PowerOnDelay {
  std::string_view emulator;
  int frames;
};

constexpr std::array<PowerOnDelay, 5> power_on_delays{
    {{"neshawk", 1}, {"nestopia", 1}, {"mesen", 1}, {"fceux", 2}, {"fceumm", 2}}};

int power_on_delay(std::string_view emulator) {
  const std::string name = lower_case(emulator);
  const auto* found = std::ranges::find_if(
      power_on_delays, [&](const PowerOnDelay& one) { return name.starts_with(one.emulator); });
  return found == power_on_delays.end() ? 0 : found->frames;
}

// Returns the empty string if the movie as a whole can be played.
std::string_view obstacle_to_playing(const Movie& movie) {
  if (movie.format == Movie::Format::tas) return "it is a CelesteTAS script, which no emulator plays";
  if (movie.start == Movie::Start::savestate)
    return "it starts from a savestate, which only its own emulator can load: use a movie made from power-on";
  if (movie.start == Movie::Start::saved_game)
    return "it starts with a saved game, which hbx does not load: use a movie made with no saved game";
  if (movie.pal) return "it was made at 50 Hz (PAL), but hbx knows the 60 Hz games: use an NTSC movie";
  if (movie.record == Movie::Record::subframe)
    return "it has a record for each poll of the pad, but hbx plays whole frames: use a movie made by frames";
  return "";
}

}  // namespace

std::vector<Controls> controls_of(const Movie& movie, std::size_t last_record) {
  if (const std::string_view obstacle = obstacle_to_playing(movie); !obstacle.empty())
    throw Error(fmt::format("{}: {}", movie.name, obstacle));
  std::vector<Controls> controls(std::min(movie.records, last_record));
  for (std::size_t place = 0; place < std::min(movie.second_pad.size(), last_record); ++place)
    controls[place].pads[1] = movie.second_pad[place];
  for (const Movie::Track& track : movie.tracks) {
    const auto first_record =
        static_cast<std::size_t>(std::ranges::find(track.held, true) - track.held.begin()) + 1;
    if (track.name == "pad 2" || first_record > last_record) continue;
    const Pad button = button_of(track.name);
    const bool reset = track.name == "reset";
    const bool power = track.name == "power";
    if (button.bits == 0 && !reset && !power) {
      throw Error(
          fmt::format("{}: record {} holds {}, which hbx cannot pass to an emulator: take it out of the "
                      "movie, or end the "
                      "movie before it",
                      movie.name, first_record, track.name));
    }
    for (std::size_t place = 0; place < std::min(track.held.size(), last_record); ++place) {
      if (!track.held[place]) continue;
      controls[place].pads[0].bits |= button.bits;
      controls[place].reset |= reset;
      controls[place].power |= power;
    }
  }
  return controls;
}

std::vector<Controls> controls_of(std::span<const Pad> first_pad) {
  std::vector<Controls> controls(first_pad.size());
  for (std::size_t place = 0; place < controls.size(); ++place) controls[place].pads[0] = first_pad[place];
  return controls;
}

std::vector<Pad> first_pad_of(std::span<const Controls> controls) {
  std::vector<Pad> inputs(controls.size());
  std::ranges::transform(controls, inputs.begin(), [](const Controls& one) { return one.pads[0]; });
  return inputs;
}

int records_to_drop(const Movie& movie, std::string_view core) {
  return movie.record == Movie::Record::video_frame ? records_to_drop(movie.emulator, core) : 0;
}

int records_to_drop(std::string_view made_on, std::string_view core) {
  return power_on_delay(made_on) - power_on_delay(core);
}

}  // namespace hbx
