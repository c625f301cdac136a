// Random cases for the swept query, which is not checked against the game.
// Half of them keep to round figures, so that segments meet edges, corners and each other's hits exactly.
#include <algorithm>

#include "model/case.hpp"
#include "model/games/fighters/query.hpp"
#include "model/random.hpp"

namespace hbx::fighters {
namespace {

class Inventor {
 public:
  Inventor(Case& setup, Random& random) : setup_(setup), random_(random), round_(random.one_in(2)) {}

  void invent() {
    const bool far = random_.one_in(3);
    build_ground(far);
    const Box area = setup_.stage.area();
    x_ = figure(0, area.width - 1);
    y_ = figure(0, area.height - 1);
    z_ = figure(0, 110);
    for (int count = random_.below(7); count > 0; --count) add_object();
    setup_.set("x", x_);
    setup_.set("y", y_);
    setup_.set("z", z_);
    setup_.set("heading", angle());
    setup_.set("pitch", random_.one_in(4) ? random_.between(-quarter_turn, quarter_turn) : -random_.below(2));
    setup_.set("speed", far ? figure(240, 511) : figure(0, 96));
    setup_.set("flags", flag_word());
    setup_.set("target", random_.between(0, static_cast<int>(setup_.stage.objects.size())));
    setup_.set("self", random_.between(0, static_cast<int>(setup_.stage.objects.size())));
    setup_.set("side", random_.below(256));
    if (far && random_.one_in(2)) aim_at_far_ridge();
  }

 private:
  int figure(int low, int high) { return random_.between(low, high) & (round_ ? -height_step : -1); }
  int size(int most) { return std::max(figure(1, most), round_ ? height_step : 1); }
  int angle() {
    return round_ && !random_.one_in(4) ? quarter_turn * random_.below(4) : random_.below(full_turn);
  }
  int sometimes(int percent, int bits) { return random_.percent(percent) ? bits : 0; }

  // A far case has room for a walk to reach its limit.
  void build_ground(bool far) {
    int columns = far ? random_.between(16, 32) : random_.between(2, 14);
    int rows = random_.between(2, far && random_.one_in(4) ? 24 : 12);
    if (random_.one_in(2)) std::swap(columns, rows);
    setup_.stage = Stage(cell_size, 0, 0, columns, rows);
    constexpr std::string_view heights = ".123456789#";
    for (int hills = random_.below(columns * rows / (far ? 8 : 2) + 2); hills > 0; --hills) {
      const Box cells{random_.below(columns), random_.below(rows), random_.between(1, 3),
                      random_.between(1, 3)};
      setup_.stage.fill(cells, static_cast<Tile>(random_.pick(heights)));
    }
  }

  // A level shot along the stage, at a ridge about where the walk gives up.
  void aim_at_far_ridge() {
    Stage& stage = setup_.stage;
    const bool along_x = stage.columns() > stage.rows();
    const int ridge = most_cells + random_.between(-2, 3);
    stage.fill(along_x ? Box{ridge, 0, 1, stage.rows()} : Box{0, ridge, stage.columns(), 1}, Stage::solid);
    setup_.set(along_x ? "x" : "y", figure(0, 2 * cell_size));
    setup_.set("z", figure(32, 79));
    setup_.set("heading", along_x ? 0 : quarter_turn);
    setup_.set("pitch", 0);
    setup_.set("speed", figure(most_cells * cell_size, 511));
  }

  Object box_near(int x, int y, int z, int spread) {
    Object line{{x + figure(-spread, spread), y + figure(-spread, spread), size(48), size(48)}};
    line.extra[key::z] = z + figure(-32, 16);
    line.extra[key::tall] = size(56);
    line.extra[key::marks] = sometimes(40, random_.below(256));
    return line;
  }

  void add_object() {
    Object own = box_near(x_ - cell_size, y_ - cell_size, random_.one_in(3) ? 16 : z_, 64);
    for (const key::Key turn : {key::heading, key::pitch, key::roll})
      own.extra[turn] = sometimes(50, angle());
    own.extra[key::object_class] = random_.between(3, 5);
    own.extra[key::structure] = sometimes(50, 1);
    own.extra[key::flags] = random_.below(1 << 24);
    setup_.stage.objects.push_back(own);
    for (int parts = sometimes(40, random_.between(1, 3)); parts > 0; --parts) {
      Object part = box_near(own.box.x, own.box.y, own.extra[key::z], 32);
      part.extra[key::part] = 1;
      setup_.stage.objects.push_back(part);
    }
  }

  int flag_word() {
    if (random_.one_in(4)) return random_.below(0x400);
    int word = sometimes(90, flag::terrain);
    word |= sometimes(15, flag::single_target);
    for (const int bit : {flag::structures, flag::all_objects}) word |= sometimes(70, bit);
    for (const int bit :
         {flag::ignore_side, flag::same_side, flag::class_filter, flag::marked_boxes, flag::skip_self}) {
      word |= sometimes(30, bit);
    }
    return word;
  }

  Case& setup_;
  Random& random_;
  bool round_;
  int x_ = 0;
  int y_ = 0;
  int z_ = 0;
};

}  // namespace

void invent(Case& setup, Random& random) { Inventor(setup, random).invent(); }

}  // namespace hbx::fighters
