// An input movie as its file has it: which buttons are held in which record.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/pad.hpp"

namespace hbx {

namespace consoles {
constexpr std::string_view nes = "NES";
constexpr std::string_view snes = "SNES";
constexpr std::string_view mega_drive = "Mega Drive";
constexpr std::string_view game_boy = "Game Boy";
}  // namespace consoles

struct Movie {
  // A button of the first pad, or anything else that a record can hold. A button that has a letter in traces
  // is named by that letter.
  struct Track {
    std::string name;
    std::vector<bool> held{};  // from record 1, up to the last in which it is held
    std::string twin{};        // the button that does the same in the game, if there is one
  };

  std::string name{};                // of the file, for messages
  std::vector<std::string> files{};  // every file that was read
  std::string console{};
  std::string game{};  // a game's id, where the file itself settles it
  std::string rom_name{};
  std::string rom_digest{};  // in lower-case hex, of whatever kind

  std::size_t records = 0;
  std::vector<Track> tracks{};
  bool video_frames = true;            // whether lag frames have records
  std::vector<bool> lag{};             // from record 1, as far as the file marks them
  std::vector<std::string> remarks{};  // on the movie as a whole

  // Adds a record with nothing held. Throws Error past the limit.
  void add_record();
  // These mark the last record.
  void hold(std::string_view track);
  void hold(Pad pad);
};

// The format is recognised by content. Both throw Error, naming the file, at bad input.
Movie read_movie(const std::string& path);
// Other files may be included only from below `folder`, and from nowhere if it is empty.
Movie parse_movie(const std::string& name, std::string_view bytes, const std::string& folder = "");

}  // namespace hbx
