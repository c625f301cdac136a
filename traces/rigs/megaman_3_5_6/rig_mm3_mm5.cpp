// The rigs of Mega Man 3 and 5.
#include "model/games/megaman_3_5_6/state_mm3.hpp"
#include "model/games/megaman_3_5_6/state_mm5.hpp"
#include "traces/rigs/megaman_3_5_6/bare_cpu.hpp"
#include "traces/rigs/megaman_3_5_6/rig.hpp"

namespace hbx::slide_era {
namespace {

constexpr std::array<u8, 4> screens_in_order{0, 1, 2, 3};
// The first room scrolls sideways, and the next cannot be reached from it.
constexpr std::array<u8, 2> only_room{0x23, 0x00};

class EngineRig : public SlideEraRig {
 protected:
  EngineRig(Machine& machine, const Game& game, const Steering& steering, HostLevel level, const Props& props,
            const EngineAddresses& engine, const TileCodes& codes)
      : SlideEraRig(machine, game, steering, std::move(level), props), engine_(engine), codes_(codes) {}

  u8 kind_of(Tile tile) const override { return codes_.code(tile) >> 4; }

  void place_room(const Case& /*setup*/, int first, int last) override {
    write(engine_.room_screens, (last - first) / screen_width);
    write(engine_.room_screens + 1, (at_.screen.read(machine()) - first) / screen_width);
    write(engine_.display, (read(engine_.display) & ~on_screen) | (read(at_.y.page) == 0 ? on_screen : 0));
  }

  void make_object(u32 slot, u8 shape, const Lift& lift) override {
    constexpr u8 hurts = 0x80;
    const int from_above = lift.is(Lift::top) && !lift.is(Lift::underside) ? solid_from_above : 0;
    write(engine_.display + slot, on_screen | from_above | (lift.is(Lift::sides) ? solid_all_round : 0));
    write(engine_.shape + slot, lift.kind == 0 ? shape | hurts : shape);
    write(engine_.animation + slot, 0);
    engine_.rise.write(machine(), -lift.fall.raw, slot);
  }

  // These games ignore the whole d-pad if it holds opposing directions.
  bool has_read(Pad pad) override {
    return read(at_.pad_held) ==
           nes_pad_byte(pad.opposing() ? pad.without(Pad::up | Pad::down | Pad::left | Pad::right) : pad);
  }

 private:
  const EngineAddresses& engine_;
  const TileCodes& codes_;
};

// It plays in Top Man's level.
class Mm3Rig final : public EngineRig {
 public:
  Mm3Rig(Machine& machine, const Game& game)
      : EngineRig(machine, game, mm3::steering,
                  {.number = 4,
                   .tile_sets = {{.kinds = 0x9F00, .blocks = 0x9700, .map = 0x8F00}},
                   .screen_stride = 64,
                   .row_stride = 8,
                   .spawn_list = 0x8B00},
                  {.first_lift = 0x1F,
                   .enemy = 0x10,
                   .enemy_shape = 8,
                   .spare_shapes = 0x1B,
                   .widths = mm3::engine.widths,
                   .heights = mm3::engine.heights,
                   .included = upright_box,
                   .large_enemy_y = 128},
                  mm3::engine, mm3::codes) {}

 private:
  void boot() override {
    machine().patch_rom(0x8A00, screens_in_order);
    machine().patch_rom(0x8A40, only_room);
    EngineRig::boot();
  }

  void place_room(const Case& setup, int first, int last) override {
    constexpr u32 last_screen_pixel = 0x25;
    EngineRig::place_room(setup, first, last);
    write(last_screen_pixel, read(at_.screen.pixel));
  }

  void make_object(u32 slot, u8 shape, const Lift& lift) override {
    EngineRig::make_object(slot, shape, lift);
    write(at_.object + slot, mm3::exists);
    constexpr u8 idle_routine = 9;
    write(mm3::routine + slot, idle_routine);
  }
};

// It plays in the one level that has water. Low gravity comes with Star Man's tiles, so those are patched
// too.
class Mm5Rig final : public EngineRig {
 public:
  Mm5Rig(Machine& machine, const Game& game)
      : EngineRig(machine, game, mm5::steering,
                  {.number = mm5::water_level,
                   .tile_sets = {{.kinds = 0x1B100, .blocks = 0x1B200, .map = 0x1B600},
                                 {.kinds = 0x9100, .blocks = 0x9200, .map = 0x9600}},
                   .screen_stride = 64,
                   .row_stride = 8,
                   .spawn_list = 0x1AA00},
                  {.first_lift = 0x17,
                   .enemy = 8,
                   .enemy_shape = 0,
                   .spare_shapes = 0x3B,
                   .widths = mm5::engine.widths,
                   .heights = mm5::engine.heights,
                   .included = upright_box,
                   .large_enemy_y = 128},
                  mm5::engine, mm5::codes) {}

 private:
  void boot() override {
    machine().patch_rom(0x1A900, screens_in_order);
    machine().patch_rom(0x1A950, only_room);
    EngineRig::boot();
  }

  void place_room(const Case& setup, int first, int last) override {
    constexpr u32 last_screen_pixel = 0x44;
    constexpr Coordinate followed_x{0x3D, 0x3C};
    EngineRig::place_room(setup, first, last);
    write(last_screen_pixel, read(at_.screen.pixel));
    followed_x.write(machine(), at_.x.read(machine()));
  }

  void make_object(u32 slot, u8 shape, const Lift& lift) override {
    EngineRig::make_object(slot, shape, lift);
    write(at_.object + slot, mm5::idle_object);
  }

  void remove_object(u32 slot) override {
    EngineRig::remove_object(slot);
    write(mm5::routine_high + slot, 0);
  }
};

}  // namespace
}  // namespace hbx::slide_era

hbx::RigInfo hbx::rigs::mm3() {
  return {
      .game = "mm3",
      .board = {.console = Console::nes, .ines = {16, 16, 0x40, 0}, .bare_cpu = slide_era::mm3_on_bare_cpu},
      .roms = {{.sha1 = "6780b3fcc547c013ee45afac6bb30c6fc6d8b46e",
                .md5 = "4a53b6f58067d62c9a43404fe835dd5c",
                .ines_sha1 = "53197445e137e47a73fd4876b87e288ed0fed5c6"}},
      .make = make_rig<slide_era::Mm3Rig>,
      .real_play = &slide_era::mm3::real_play()};
}

hbx::RigInfo hbx::rigs::mm5() {
  return {
      .game = "mm5",
      .board = {.console = Console::nes, .ines = {16, 32, 0x40, 0}, .bare_cpu = slide_era::mm5_on_bare_cpu},
      .roms = {{.sha1 = "36842491bb513c80beb9f2fb2aa30edaa1121ca4",
                .md5 = "4482fbbbc77e03266b979f5028d4b51d",
                .ines_sha1 = "1748e9b6ecff0c01dd14ecc7a48575e74f88b778"}},
      .make = make_rig<slide_era::Mm5Rig>,
      .real_play = &slide_era::mm5::real_play()};
}
