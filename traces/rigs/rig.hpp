// A rig plays cases on a real game. It writes RAM and patches level data, and never alters the game's
// movement or collision code. It sees the model's start, and nothing that the model does afterwards.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "model/playback.hpp"
#include "traces/format/trace.hpp"
#include "traces/machines/pad_bytes.hpp"
#include "traces/rigs/ram_map.hpp"

namespace hbx {

// A rig throws Trouble if the game does not behave as expected, and Error for a case that it cannot place.
class Rig {
 public:
  // The map has an entry for every field of the game.
  Rig(Machine& machine, const Game& game, const RamMap& map);
  Rig(const Rig&) = delete;
  virtual ~Rig() = default;

  // Boots the game, unless that has been done.
  void start();
  // Plays a case of the rig's own game, with every field as a channel. It starts the game if need be.
  Frames play(const Case& setup);

 protected:
  // Plays from power-on to the moment at which every case begins. The machine is then saved.
  virtual void boot() = 0;
  // Goes from that moment to row 0. It places the stage, and calls write_start.
  virtual void load(const Case& setup) = 0;
  // Runs one whole logic frame, and checks that the game saw these buttons. Returns why the game ended the
  // run, as the model words it, or nothing.
  virtual std::string_view step(Pad pad) = 0;

  // Writes every state field of the case's start into RAM.
  void write_start(const Case& setup);

  u8 read(u32 address) { return machine_.read(address); }
  void write(u32 address, int value) { machine_.write(address, static_cast<u8>(value)); }
  void hold(Pad pad, int frames);
  // Runs frames with no button held until `done` returns true. `done` may itself run frames.
  void wait_until(const std::function<bool()>& done, int most_frames, std::string_view what);
  static void expect(bool holds, std::string_view what);

  Machine& machine() { return machine_; }

 private:
  void read_row(Frames& frames);

  Machine& machine_;
  const Game& game_;
  StateReader state_;
  bool booted_ = false;
};

// A known ROM is one revision of a game, with the hashes by which movies name it.
struct KnownRom {
  // These two leave out any header.
  std::string_view sha1;
  std::string_view md5{};
  std::string_view ines_sha1{};  // This is the hash of an NES file with its board's header.
};

struct RigInfo {
  std::string_view game;
  Board board;
  std::vector<KnownRom> roms;      // The rig is known to fit these. Its corpus was recorded on the first.
  std::string_view other_title{};  // Movies may give the game this title too.
  std::unique_ptr<Rig> (*make)(Machine&, const Game&);
  const struct RealPlay* real_play = nullptr;  // It is null if hbx cannot follow the game's own levels.
};

template <class GameRig>
std::unique_ptr<Rig> make_rig(Machine& machine, const Game& game) {
  return std::make_unique<GameRig>(machine, game);
}

}  // namespace hbx
