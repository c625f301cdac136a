#include "traces/rigs/megaman_3_5_6/rig.hpp"

#include <cstdlib>
#include <numeric>

namespace hbx::slide_era {
namespace {

constexpr int large_shape = Lifts().size();  // This counts from the first spare one.
constexpr int blocks_across = 8;             // A screen has so many along each side.
constexpr int large_enemy = 48;              // This is half its width. It is as high as the screen.

}  // namespace

SlideEraRig::SlideEraRig(Machine& machine, const Game& game, const Steering& steering, HostLevel level,
                         const Props& props)
    : Rig(machine, game, steering.cartridge().ram_map(*this)),
      at_(steering.cartridge().at),
      steering_(steering),
      level_(std::move(level)),
      props_(props),
      signs_(steering.cartridge().make_signs(RomBytes({}))) {}

// Each place in the map gets a block of its own, and each kind of tile has its own number.
void SlideEraRig::boot() {
  std::array<u8, tile_size> kinds{};
  for (std::size_t n = 0; n < kinds.size(); ++n) kinds[n] = static_cast<u8>(n << 4);
  for (const HostLevel::TileSet& set : level_.tile_sets) machine().patch_rom(set.kinds, kinds);
  for (std::size_t screen = 0; screen < rig_screens; ++screen) {
    for (std::size_t row = 0; row < blocks_across; ++row) {
      std::array<u8, blocks_across> blocks{};
      std::iota(blocks.begin(), blocks.end(), (row * rig_screens + screen) * blocks_across);
      for (const HostLevel::TileSet& set : level_.tile_sets)
        machine().patch_rom(set.map + screen * level_.screen_stride + row * level_.row_stride, blocks);
    }
  }
  machine().patch_rom(level_.spawn_list, std::array<u8, 1>{0xFF});
  Stage flat(tile_size, 0, 0, rig_screens * screen_tiles, 15);
  flat.fill({0, 12, flat.columns(), 3}, Stage::solid);
  place(flat);

  start_game(machine(), steering_, level_.number);
  hold({}, 60);
  wait_until([&] { return read(at_.busy) == at_.idle; }, 4, "a frame to end");
  size_shape(props_.spare_shapes + large_shape, large_enemy, screen_middle - 1);
}

void SlideEraRig::place(const Stage& stage) {
  std::array<u8, std::size_t{rig_screens} * screen_tiles * screen_tiles> blocks{};
  for (int row = 0; row < stage.rows(); ++row) {
    for (int column = 0; column < stage.columns(); ++column) {
      const int block = row / 2 * rig_screens * blocks_across + column / 2;
      const int quarter = block * 4 + row % 2 * 2 + column % 2;
      blocks.at(static_cast<std::size_t>(quarter)) = kind_of(stage.cell(column, row));
    }
  }
  for (const HostLevel::TileSet& set : level_.tile_sets) machine().patch_rom(set.blocks, blocks);
}

void SlideEraRig::size_shape(int shape, int half_width, int half_height) {
  const auto offset = static_cast<std::size_t>(shape);
  machine().patch_rom(props_.widths + offset,
                      std::array{static_cast<u8>(half_width + props_.included.width / 2)});
  machine().patch_rom(props_.heights + offset,
                      std::array{static_cast<u8>(half_height + props_.included.height / 2)});
}

void SlideEraRig::load(const Case& setup) {
  place(setup.stage);
  write_start(setup);
  const std::vector<Zone>& zones = setup.stage.zones();
  const Box room = zones.empty() ? Box{0, 0, rig_screens * screen_width, screen_height} : zones[0].box;
  place_room(setup, room.x, room.x + room.width - screen_width);
  for (int n = 0; const Lift& lift : lifts) {
    if (lift.kind != 0) size_shape(props_.spare_shapes + n, lift.half_width, lift.half_height);
    ++n;
  }
  enemy_ = setup.stage.objects.empty() ? nullptr : &setup.stage.objects[0].box;
  moved = 0;
  touch = false;
}

// The games remove an object that is off the screen, and take one that is a page away for one that is near.
// So each frame gets new ones, of those that he could reach.
void SlideEraRig::place_object(u32 slot, int shape, const Lift& lift, bool wanted) {
  remove_object(slot);
  if (!wanted || std::abs(lift.x - at_.x.read(machine())) > lift.half_width + large_enemy) return;
  at_.x.write(machine(), lift.x, slot);
  at_.y.write(machine(), lift.y, slot);
  make_object(slot, static_cast<u8>(shape), lift);
}

std::string_view SlideEraRig::step(Pad pad) {
  for (u32 n = 0; n < lifts.size() && lifts[n].kind != 0; ++n)
    place_object(props_.first_lift - n, props_.spare_shapes + static_cast<int>(n), lifts[n], true);
  const bool strikes = std::exchange(struck, false);
  const Box box = strikes             ? Box{at_.x.read(machine()), props_.large_enemy_y}
                  : enemy_ != nullptr ? *enemy_
                                      : Box{};
  place_object(props_.enemy, strikes ? props_.spare_shapes + large_shape : props_.enemy_shape,
               {.x = static_cast<i16>(box.x + box.width / 2), .y = static_cast<i16>(box.y + box.height / 2)},
               strikes || enemy_ != nullptr);
  write(at_.health, at_.full_health);

  const int x = at_.x.steps(machine());
  const bool was_hurt = signs_->hurt(machine());
  play_frame(pad);
  moved = at_.x.steps(machine()) - x;
  touch = !strikes && !was_hurt && signs_->hurt(machine());
  if (signs_->mode(machine()) == reason::dying) return signs_->death(machine());
  return read(at_.object) == 0 ? lost : "";
}

void SlideEraRig::play_frame(Pad pad) {
  constexpr int most_lag = 8;
  const u8 count = read(at_.frame_counter);
  // Logic that ends just as a video frame does may or may not miss the next one. So a lag frame can
  // also come before the logic frame.
  for (int pictures = 0; read(at_.frame_counter) == count || read(at_.busy) != at_.idle; ++pictures) {
    expect(pictures < most_lag, "a frame to end");
    machine().step(pad);
  }
  expect(read(at_.frame_counter) == static_cast<u8>(count + 1), "one logic frame");
  expect(has_read(pad), "the game to read the buttons sent");
}

}  // namespace hbx::slide_era
