#include "fuzz/minimize/minimize.hpp"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_set>

#include "fuzz/generate/generator.hpp"
#include "model/playback.hpp"
#include "traces/format/packing.hpp"

namespace hbx {
namespace {

bool is_position(const Setting& setting) { return setting.field->name == "x" || setting.field->name == "y"; }

bool starts_on_floor(const Case& setup) {
  const Playback start(setup);
  const Box body = setup.game->arena.body.moved(pixel(start.x()), pixel(start.y()));
  return setup.stage.at(body.x + body.width / 2, body.y + body.height) == Stage::solid;
}

// Stretches of a sequence that may shrink meanwhile: halves, then quarters, down to single items, each from
// the back, so that what is taken out does not move what is still to be tried.
void for_stretches(const std::function<std::size_t()>& length,
                   const std::function<void(std::ptrdiff_t, std::ptrdiff_t)>& visit) {
  for (std::size_t size = std::bit_floor(length()); size > 0; size /= 2) {
    for (std::size_t end = length(); end > 0; end = std::min(end - std::min(end, size), length())) {
      visit(static_cast<std::ptrdiff_t>(end - std::min(end, size)), static_cast<std::ptrdiff_t>(end));
    }
  }
}

struct Foothold {
  std::size_t frame;
  double x;
  double y;
};

class Reducer {
 public:
  Reducer(Case setup, const Predicate& fails, const ShouldStop& should_stop)
      : best_(std::move(setup)), fails_(fails), should_stop_(should_stop) {
    if (const auto frame = fails_(best_)) best_.inputs.resize(std::min(*frame, best_.inputs.size()));
    keep_inside_ = playable_frames(best_) == best_.inputs.size() && Playback(best_).inside();
    keep_fitting_ = best_.fits_arena();
    keep_floor_ = best_.game->arena.invent == nullptr && starts_on_floor(best_);
  }

  Case reduce() && {
    for (Size before{}; before != size_of(best_);) {
      before = size_of(best_);
      start_later();
      drop_frames();
      start_nearer();
      drop_buttons();
      drop_far_tiles();
      replace_tiles(Stage::empty);
      replace_tiles(Stage::solid);
      drop_objects();
      crop();
      simplify_start();
    }
    best_.stage.drop_unused_shapes();
    return std::move(best_);
  }

 private:
  bool consider(Case candidate) {
    const Size size = size_of(best_);
    if (!(size_of(candidate) < size) || (keep_fitting_ && !candidate.fits_arena())) return false;
    if (keep_floor_ && !starts_on_floor(candidate)) return false;
    if (keep_inside_) {
      if (!Playback(candidate).inside()) return false;
      candidate.inputs.resize(playable_frames(candidate));
    }
    const std::string bytes = pack(candidate);
    if (!tried_.insert(XXH3_64bits(bytes.data(), bytes.size())).second) return false;
    const auto frame = fails_(candidate);
    if (!frame) return false;
    candidate.inputs.resize(std::min(*frame, candidate.inputs.size()));
    best_ = std::move(candidate);
    return true;
  }

  template <class Change>
  bool propose(Change change) {
    if (should_stop_ && should_stop_()) return false;
    Case candidate = best_;
    change(candidate);
    return consider(std::move(candidate));
  }

  // The places on the player's path at which he could start from rest, by frame.
  std::vector<Foothold> footholds() const {
    std::vector<Foothold> found;
    if (best_.game->arena.invent != nullptr) return found;
    Playback player(best_);
    for (std::size_t frame = 0; frame < best_.inputs.size(); ++frame) {
      const Foothold here{frame, player.x(), std::floor(player.y())};
      if (can_stand(*best_.game, best_.stage, here.x, here.y)) found.push_back(here);
      player.step(best_.inputs[frame]);
    }
    return found;
  }

  // The script from that frame on, with `held` added to it, played from rest at that place.
  bool restart(const Foothold& from, Pad held = {}) {
    if (!can_stand(*best_.game, best_.stage, from.x, from.y)) return false;
    return propose([&](Case& setup) {
      setup.start.clear();
      setup.set("x", from.x);
      setup.set("y", from.y);
      setup.inputs.erase(setup.inputs.begin(),
                         setup.inputs.begin() + static_cast<std::ptrdiff_t>(from.frame));
      for (Pad& pad : setup.inputs) {
        if (held != Pad{}) pad = pad.without(Pad::left | Pad::right).bits | held.bits;
      }
    });
  }

  // Begins where the player stood on a later frame, the latest first and at growing distances.
  void start_later() {
    const std::vector<Foothold> places = footholds();
    std::size_t stride = 1;
    for (std::size_t n = places.size(); n-- > 0 && places[n].frame > 0;) {
      if (restart(places[n])) return;
      n -= std::min(n, stride++ / 4);
    }
  }

  // A run-up that only brings him to a wall or a ledge can go if he starts there. From rest he covers less
  // ground, so the places around his last foothold are tried, with the shortest endings first.
  void start_nearer() {
    constexpr int reach = 12;
    const std::vector<Foothold> places = footholds();
    if (places.empty()) return;
    for (std::size_t ending = 1; ending < std::min<std::size_t>(best_.inputs.size(), 64);
         ending += 1 + ending / 4) {
      for (const int held : {0, +Pad::left, +Pad::right}) {
        for (int dx = -reach; dx <= reach; ++dx) {
          const Foothold place{best_.inputs.size() - ending, std::floor(places.back().x) + dx,
                               places.back().y};
          if (restart(place, held)) return;
        }
      }
    }
  }

  void drop_frames() {
    for_stretches([&] { return best_.inputs.size(); },
                  [&](std::ptrdiff_t from, std::ptrdiff_t to) {
                    propose([&](Case& setup) {
                      setup.inputs.erase(setup.inputs.begin() + from, setup.inputs.begin() + to);
                    });
                  });
  }

  void drop_buttons() {
    for (int button = 1; button <= best_.game->buttons.bits; button <<= 1) {
      for_stretches([&] { return best_.inputs.size(); },
                    [&](std::ptrdiff_t from, std::ptrdiff_t to) {
                      if (std::none_of(best_.inputs.begin() + from, best_.inputs.begin() + to,
                                       [&](Pad pad) { return pad.any(button); }))
                        return;
                      propose([&](Case& setup) {
                        std::for_each(setup.inputs.begin() + from, setup.inputs.begin() + to,
                                      [&](Pad& pad) { pad = pad.without(button); });
                      });
                    });
    }
  }

  // All at once, the tiles that the player never comes near.
  void drop_far_tiles() {
    constexpr int reach = 48;
    const Stage& stage = best_.stage;
    Stage near = stage;
    near.fill({0, 0, stage.columns(), stage.rows()}, Stage::empty);
    Playback player(best_);
    for (std::size_t frame = 0; frame <= best_.inputs.size(); ++frame) {
      if (frame > 0) player.step(best_.inputs[frame - 1]);
      const int x = pixel(player.x());
      const int y = pixel(player.y());
      for (int row = stage.row_of(y - reach); row <= stage.row_of(y + reach); ++row) {
        for (int column = stage.column_of(x - reach); column <= stage.column_of(x + reach); ++column) {
          near.set(column, row, stage.cell(column, row));
        }
      }
    }
    propose([&](Case& setup) { setup.stage = near; });
  }

  // With `.` this removes tiles; with `#` it makes special tiles plain.
  void replace_tiles(Tile symbol) {
    std::vector<std::pair<int, int>> cells;
    for (int column = 0; column < best_.stage.columns(); ++column) {
      for (int row = 0; row < best_.stage.rows(); ++row) {
        const Tile present = best_.stage.cell(column, row);
        if (present != Stage::empty && present != symbol) cells.emplace_back(column, row);
      }
    }
    for_stretches([&] { return cells.size(); },
                  [&](std::ptrdiff_t from, std::ptrdiff_t to) {
                    const bool replaced = propose([&](Case& setup) {
                      for (auto cell = cells.begin() + from; cell != cells.begin() + to; ++cell)
                        setup.stage.set(cell->first, cell->second, symbol);
                    });
                    if (replaced) cells.erase(cells.begin() + from, cells.begin() + to);
                  });
  }

  void drop_objects() {
    for_stretches([&] { return best_.stage.objects.size(); },
                  [&](std::ptrdiff_t from, std::ptrdiff_t to) {
                    propose([&](Case& setup) {
                      setup.stage.objects.erase(setup.stage.objects.begin() + from,
                                                setup.stage.objects.begin() + to);
                    });
                  });
  }

  // The origin is the game's, so what is cut from the left or the top moves everything else.
  bool crop_to(const Box& cells) {
    return cells.width > 0 && cells.height > 0 && propose([&](Case& setup) {
             setup.stage = setup.stage.cropped(cells);
             for (Setting& setting : setup.start) {
               if (is_position(setting))
                 setting.figure -= (setting.field->name == "x" ? cells.x : cells.y) * setup.stage.tile();
               setting.figure = std::clamp(setting.figure, setting.field->lowest, setting.field->highest);
             }
           });
  }

  void crop() {
    const Stage& stage = best_.stage;
    for (auto cut =
             static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(stage.columns(), stage.rows()))));
         cut > 0;) {
      const bool cropped = crop_to({0, 0, stage.columns() - cut, stage.rows()}) ||
                           crop_to({0, 0, stage.columns(), stage.rows() - cut}) ||
                           crop_to({cut, 0, stage.columns() - cut, stage.rows()}) ||
                           crop_to({0, cut, stage.columns(), stage.rows() - cut});
      if (!cropped) cut /= 2;
    }
  }

  void simplify_start() {
    for (std::size_t n = best_.start.size(); n-- > 0;) {
      if (is_position(best_.start[n])) {
        propose([&](Case& setup) { setup.start[n].figure = std::floor(setup.start[n].figure); });
      } else {
        propose(
            [&](Case& setup) { setup.start.erase(setup.start.begin() + static_cast<std::ptrdiff_t>(n)); });
      }
    }
    propose([](Case& setup) { setup.player = 0; });
  }

  Case best_;
  const Predicate& fails_;
  const ShouldStop& should_stop_;
  bool keep_inside_;
  bool keep_fitting_;
  bool keep_floor_;
  std::unordered_set<std::uint64_t> tried_;
};

}  // namespace

Size size_of(const Case& setup) {
  std::size_t buttons = 0;
  for (const Pad pad : setup.inputs) buttons += static_cast<std::size_t>(std::popcount(pad.bits));
  const std::u16string cells = setup.stage.cells();
  const auto count = [](const auto& items, auto test) {
    return static_cast<std::size_t>(std::ranges::count_if(items, test));
  };
  return {
      setup.start.size() - count(setup.start, is_position),
      setup.inputs.size(),
      buttons,
      count(cells, [](Tile symbol) { return symbol != Stage::empty && symbol != Stage::solid; }),
      count(cells, [](Tile symbol) { return symbol != Stage::empty; }),
      setup.stage.objects.size(),
      cells.size(),
      count(setup.start, [](const Setting& setting) { return setting.figure != std::floor(setting.figure); }),
      static_cast<std::size_t>(setup.player)};
}

Case minimize(Case setup, const Predicate& fails, const ShouldStop& should_stop) {
  return Reducer(std::move(setup), fails, should_stop).reduce();
}

}  // namespace hbx
