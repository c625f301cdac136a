// Searches for Mario's way over a wall, and prints it as a trace.
#include <iomanip>
#include <iostream>

#include "model/registry.hpp"
#include "search.hpp"

int main() {
  hbx::Case start{.game = &hbx::game_named("smb1"), .stage = hbx::Stage(16, 0, 32, 14, 12)};
  start.stage.fill({.x = 0, .y = 11, .width = 14, .height = 1}, hbx::Stage::solid);
  start.stage.fill({.x = 6, .y = 8, .width = 1, .height = 3}, hbx::Stage::solid);
  start.set("x", 24);
  start.set("y", 176);

  const std::optional<Route> route = find_route(start, 128);
  if (!route) return 1;

  std::cout << std::setprecision(17) << "# hbx-trace: 1\n# game: smb1\n# tile: 16\n# origin: 0 32\n";
  for (int row = 0; row < start.stage.rows(); ++row) std::cout << "# row: " << start.stage.row(row) << '\n';
  hbx::Playback playback(start);
  std::cout << "frame,input,x,y\n0,," << playback.x() << ',' << playback.y() << '\n';
  int frame = 0;
  for (const hbx::Pad pad : route->inputs) {
    playback.step(pad);
    std::cout << ++frame << ',' << pad.text() << ',' << playback.x() << ',' << playback.y() << '\n';
  }
  // A run from the start must end where the chain of snapshots did.
  return playback.here() == route->end.here() ? 0 : 1;
}
