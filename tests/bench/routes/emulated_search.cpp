#include "tests/bench/routes/emulated_search.hpp"

#include <ctime>

#include "fuzz/find/route/beam_search.hpp"
#include "fuzz/find/start_point.hpp"
#include "traces/machines/cores.hpp"
#include "traces/machines/libretro_machine.hpp"
#include "traces/machines/shared_library.hpp"
#include "traces/rigs/identify.hpp"
#include "traces/rigs/known_roms.hpp"
#include "traces/rigs/smb/ram.hpp"
#include "traces/sources/recorder.hpp"

namespace hbx::bench {
namespace {

constexpr const char* core_name = "quicknes";
constexpr std::size_t beam_width = 128;
constexpr std::uint64_t frames_to_play = 100'000;

// The core at the stretch's start, and a ring of savestates that is long enough for two frames of the beam.
class Console {
 public:
  Console(const Stretch& stretch, const Rom& rom)
      : game_(*stretch.run->trace.setup.game),
        real_{rom, libretro_emulator(rom, {.core = core_name})},
        machine_(real_.emulator.start()),
        core_(find_core(rom, core_name).path, "core"),
        reader_(game_, smb::ram_map(smb::original, unmapped_)),
        size_(core_.find<std::size_t()>("retro_serialize_size")()),
        save_(core_.find<bool(void*, std::size_t)>("retro_serialize")),
        load_(core_.find<bool(const void*, std::size_t)>("retro_unserialize")),
        savestates_(slots * size_) {
    const Playlist movie(read_known_movie(stretch.run->movie), real_);
    for (int record = movie.first_record;
         record <= std::int64_t{stretch.run->trace.frames.records.at(stretch.frame)}; ++record)
      machine_->play(record < 1 ? Controls{} : movie.records.at(static_cast<std::size_t>(record) - 1));
    save_(savestates_.data(), size_);
  }

  // Plays a frame from a savestate, reads the fields from RAM, and returns the slot of the new savestate.
  std::size_t step(std::size_t slot, Pad pad, AnyState& state) {
    load_(&savestates_[slot * size_], size_);
    machine_->step(pad);
    last_slot_ = last_slot_ % (slots - 1) + 1;
    save_(&savestates_[last_slot_ * size_], size_);
    const std::span<const double> figures = reader_.read(*machine_);
    for (std::size_t n = 0; n < figures.size(); ++n) {
      const Field& field = game_.fields[n];
      if (field.settable) field.set(state, std::clamp(figures[n], field.lowest, field.highest));
    }
    return last_slot_;
  }

 private:
  static constexpr std::size_t slots = std::size_t{2} * 66 * beam_width;  // Slot 0 keeps the start.

  const Game& game_;
  RealGame real_;
  std::unique_ptr<Machine> machine_;
  SharedLibrary core_;
  smb::Unmapped unmapped_;
  StateReader reader_;
  std::size_t size_;
  bool (*save_)(void*, std::size_t);
  bool (*load_)(const void*, std::size_t);
  std::vector<u8> savestates_;
  std::size_t last_slot_ = 0;
};

// A state is the true model's, and the slot of its savestate.
class EmulatedModel final : public Model {
 public:
  EmulatedModel(const Model& model, Console& console) : model_(model), console_(console) {}

  void rest(AnyState& state, int player, const Stage& stage) const override {
    state = {};
    model_.rest(state, player, stage);
  }

  // The true model notes the rules, so that pads are pruned as well as they are without an emulator.
  void step(AnyState& state, Tick& tick) const override {
    std::size_t slot = 0;
    std::memcpy(&slot, &state.bytes.at(model_.state_size()), sizeof slot);
    model_.step(state, tick);
    slot = console_.step(slot, tick.pad, state);
    std::memcpy(&state.bytes.at(model_.state_size()), &slot, sizeof slot);
  }

  std::size_t pose(const AnyState& state, int player) const override { return model_.pose(state, player); }
  std::size_t state_size() const override { return model_.state_size() + sizeof(std::size_t); }

 private:
  const Model& model_;
  Console& console_;
};

}  // namespace

double emulated_states_a_second(const Stretch& stretch) {
  Case start = StartPoint(stretch.run->trace, stretch.frame).setup();
  Console console(stretch, identify_rom(stretch.run->rom, ""));
  Game emulated = *start.game;
  emulated.model = std::make_shared<EmulatedModel>(*start.game->model, console);
  start.game = &emulated;
  BeamSearch search(start, Goal(emulated, stretch.goal), {}, 1);

  SearchEffort total;
  const std::clock_t began = std::clock();
  search.run({beam_width, BeamSearch::longest_route}, [&](const SearchEffort& effort) {
    total.states += effort.states;
    return (total.frames += effort.frames) < frames_to_play;
  });
  return static_cast<double>(total.states) * CLOCKS_PER_SEC / static_cast<double>(std::clock() - began);
}

}  // namespace hbx::bench
