#include "model/playback.hpp"
#include "model/registry.hpp"

int main() {
  // Tiles of 16 px at origin (0, 32), 6 to a row.
  hbx::Case start{.game = &hbx::game_named("smb1"),
                  .stage = hbx::Stage(16, 0, 32, 6,
                                      "......"
                                      "......"
                                      "######")};
  start.set("x", 24);
  start.set("y", 32);

  hbx::Playback walk(start);
  hbx::Playback jump = walk;
  walk.step(hbx::Pad::of("R"));
  jump.step(hbx::Pad::of("RA"));
  return jump.y() < walk.y() ? 0 : 1;
}
