// What a generated case of Super Mario Bros. needs beyond single tiles: fixtures of several tiles,
// whirlpools, and a start with the camera, in water or in a pause.
#include <algorithm>
#include <array>

#include "model/case.hpp"
#include "model/games/smb/state.hpp"
#include "model/playback.hpp"
#include "model/random.hpp"

namespace hbx::smb {
namespace {

class Furnisher {
 public:
  Furnisher(Case& setup, Random& random)
      : setup_(setup), stage_(setup.stage), random_(random), x_(pixel(setup.get("x").value_or(0))) {}

  void furnish() {
    for (int count = random_.one_in(2) ? random_.between(1, 6) : 0; count > 0; --count) add_fixture();
    if (random_.one_in(2)) start_camera();
    if (random_.one_in(3)) flood();
    if (random_.one_in(6)) begin_pause();
    maybe_set(2, "frame_pairs", random_.below(128));
    maybe_set(2, "interval", random_.below(interval_frames));
    maybe_set(8, "spring_objects", random_.below(4));
    maybe_set(32, "menu_button", 1);
    if (random_.one_in(4)) {
      setup_.set("coins_begun", 1);
      setup_.set("coins_timer", random_.below(4));
    }
    if (setup_.game->field("wind") == nullptr) return;
    maybe_set(3, "wind", 1);
    maybe_set(4, "green_springs", 1);
  }

 private:
  void maybe_set(int one_in, std::string_view field, int figure) {
    if (random_.one_in(one_in)) setup_.set(field, figure);
  }

  // Puts something on a floor that is a few tiles from the player.
  void add_fixture() {
    const int column =
        stage_.column_of(x_) + (random_.one_in(3) ? -random_.between(3, 8) : random_.between(2, 10));
    int floor = random_.between(1, stage_.rows() - 1);
    while (floor < stage_.rows() - 1 && stage_.cell(column, floor) == Stage::empty) ++floor;
    while (floor > 1 && stage_.cell(column, floor - 1) != Stage::empty) --floor;
    const int top = floor - random_.below(3);
    switch (random_.below(7)) {
      case 0:
        stage_.fill({column, top, 2, floor - top}, Stage::solid);
        stage_.set(column, top, tile::pipe_left);
        return stage_.set(column + 1, top, tile::pipe_right);
      case 1:
        stage_.set(column, floor - 2, tile::mouth_top);
        return stage_.set(column, floor - 1, tile::mouth);
      case 2: return stage_.fill({column, 0, 1, top}, tile::flagpole);
      case 3: return stage_.fill({column, 0, 1, top}, tile::vine);
      case 4: return stage_.set(column, top, tile::axe);
      default: return stage_.fill({column, top, random_.between(1, 2), 2}, tile::spring);
    }
  }

  void start_camera() {
    const int place = std::min(x_, random_.one_in(4) ? random_.below(24) : random_.below(Screen::width - 16));
    setup_.set("camera", 1);
    setup_.set("screen_left", x_ - place);
    setup_.set("drawn_x", place);
    maybe_set(4, "scroll_lock", 1);
    maybe_set(4, "blink_timer", random_.between(1, 8));
    maybe_set(16, "lift_stride", random_.pick(std::array{1, 2, 0xFF}));
  }

  void flood() {
    setup_.set("water", 1);
    std::vector<Zone> whirlpools;
    for (int place = 0; place < whirlpool_places; ++place) {
      const int left = (x_ + random_.between(-160, 240)) & ~15;
      if (left < Screen::width || !random_.one_in(3)) continue;
      const Box area = stage_.area();
      whirlpools.push_back(
          {.box = {left, area.y, 16 * random_.between(2, 12) + 1, area.height}, .value = place});
    }
    stage_.set_zones(std::move(whirlpools));
  }

  // He is as an enemy or a power-up would leave him, at any speed.
  void begin_pause() {
    const Routine routine =
        random_.pick(std::array{Routine::grow, Routine::hurt, Routine::hurt, Routine::flower});
    setup_.set("routine", static_cast<int>(routine));
    setup_.set("freeze", pause_begins);
    setup_.set("vx", random_.between(-40, 40) / 16.0);
    setup_.set("stride", random_.below(4));
    if (routine != Routine::hurt) return;
    setup_.set("footing", static_cast<int>(Footing::jump));
    setup_.set("vy", random_.between(-4, 4));
    setup_.set("blink_timer", 8);
  }

  Case& setup_;
  Stage& stage_;
  Random& random_;
  int x_;
};

}  // namespace

void furnish(Case& setup, Random& random) { Furnisher(setup, random).furnish(); }

}  // namespace hbx::smb
