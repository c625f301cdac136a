#include "traces/sources/emulator_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <utility>

#include "model/registry.hpp"
#include "traces/format/packing.hpp"
#include "traces/machines/bare_cpu.hpp"
#include "traces/rigs/identify.hpp"
#include "traces/sources/rigged_machine.hpp"
#include "traces/support/ask_child.hpp"

namespace hbx {
namespace {

// This machine keeps a heartbeat while its frames go by.
class WatchedMachine final : public Machine {
 public:
  WatchedMachine(std::unique_ptr<Machine> machine, const Link& parent)
      : machine_(std::move(machine)), parent_(parent) {
    share_open_ram(*machine_);
  }

  u8 read_byte(u32 address) override { return machine_->read(address); }
  void copy(u32 address, std::span<u8> into) override { machine_->copy(address, into); }
  void write_byte(u32 address, u8 value) override { machine_->write(address, value); }
  void fill(u32 address, u32 count, u8 value) override { machine_->fill(address, count, value); }
  void store(u32 address, std::span<const u8> bytes) override { machine_->store(address, bytes); }
  void save() override { machine_->save(); }
  void restore() override { machine_->restore(); }
  void patch_rom(std::size_t offset, std::span<const u8> bytes) override {
    machine_->patch_rom(offset, bytes);
  }
  void step(Pad pad) override {
    machine_->step(pad);
    heartbeat_.beat(parent_);
  }

 private:
  std::unique_ptr<Machine> machine_;
  const Link& parent_;
  Heartbeat heartbeat_;
};

// Each message is a batch of cases, and its answer a batch of their frames.
void serve_cases(const Emulator& emulator, const Rom& rom, const Game& game, const Link& parent) {
  silence_output();
  std::optional<RiggedMachine> machine;
  while (const auto message = parent.receive()) {
    send_answer(parent, [&] {
      if (!machine)
        machine.emplace(std::make_unique<WatchedMachine>(emulator.start(), parent), rom,
                        emulator.player_only);
      std::string answer;
      for (std::string_view batch = *message; const auto packed = take_part(batch);) {
        const std::optional<Case> setup = unpack_case(*packed, game);
        if (!setup) throw Error("the case did not reach the emulator whole");
        append_part(answer, pack(machine->play(*setup)));
      }
      return answer;
    });
  }
}

Frames columns_only(const Frames& whole, const Game& game) {
  Frames columns{.channels = channels_of(game, Detail::columns), .end = whole.end};
  for (std::size_t row = 0; row < whole.rows(); ++row) {
    for (std::size_t n = 0; n < game.fields.size(); ++n) {
      if (game.fields[n].shown != Field::Shown::hidden) columns.figures.push_back(whole.at(row, n));
    }
  }
  return columns;
}

class EmulatorSource final : public Source {
 public:
  EmulatorSource(const Rom& rom, Emulator emulator, Seconds patience, bool has_stand_in)
      : rom_(rom),
        emulator_(std::move(emulator)),
        patience_(patience),
        has_stand_in_(has_stand_in),
        info_{.name = emulator_.name,
              .rom_sha1 = rom.sha1,
              .provenance = emulator_.is_whole_console ? Provenance::recording : Provenance::engine,
              .game = &game_named(rom.game),
              .passes_opposing = emulator_.passes_opposing,
              .keeps_to_arena = true,
              .frame_cost = emulator_.frame_cost} {}

  const SourceInfo& info() const override { return info_; }
  void refresh() override {
    worker_.reset();
    own_machine_.reset();
    prefetched_.clear();
  }

  // Waking the worker costs as much as a short case. If a batch fails, its cases are played one by one, which
  // puts the failure down to the right one.
  void prefetch(std::span<const Case* const> cases) override {
    prefetched_.clear();
    const auto is_ready = [&](const Case* setup) { return setup->game == info_.game && setup->fits_arena(); };
    if (!emulator_.needs_worker || cases.size() < 2 || !std::ranges::all_of(cases, is_ready)) return;
    try {
      for (Frames& frames : ask_worker(cases))
        prefetched_.emplace_back(*cases[prefetched_.size()], std::move(frames));
    } catch (const Error&) {
      return;
    }
  }

  std::unique_ptr<Source> fast() const override {
    const std::optional<Emulator> stand_in = has_stand_in_ ? bare_cpu(rom_) : std::nullopt;
    return stand_in ? std::make_unique<EmulatorSource>(rom_, *stand_in, patience_, false) : nullptr;
  }

 private:
  Frames run(const Case& setup, Detail detail) override {
    const Game& game = *info_.game;
    if (setup.game != &game) return run(setup.for_game(game), detail);
    check(setup);
    Frames frames = emulator_.needs_worker ? play_in_worker(setup) : play_here(setup);
    if (detail == Detail::columns) frames = columns_only(frames, game);
    frames.left_arena = frames.end.empty() && frames.rows() <= setup.inputs.size();
    return frames;
  }

  Frames play_here(const Case& setup) {
    return naming_failures([&] {
      if (!own_machine_) own_machine_.emplace(emulator_.start(), rom_, emulator_.player_only);
      return own_machine_->play(setup);
    });
  }

  Frames play_in_worker(const Case& setup) {
    if (prefetched_.empty() || prefetched_.front().first != setup)
      return std::move(ask_worker(std::array{&setup}).front());
    Frames frames = std::move(prefetched_.front().second);
    prefetched_.pop_front();
    return frames;
  }

  std::vector<Frames> ask_worker(std::span<const Case* const> cases) {
    const Game& game = *info_.game;
    if (!worker_) {
      worker_ =
          std::make_unique<Child>([&](const Link& parent) { serve_cases(emulator_, rom_, game, parent); });
      batches_ = 0;
    }
    std::string batch;
    for (const Case* setup : cases) append_part(batch, pack(*setup));
    const std::string answer = ask(batch);
    std::vector<Frames> runs(cases.size(), {.channels = channels_of(game, Detail::whole_state)});
    std::string_view rest = answer;
    for (Frames& frames : runs) {
      if (!unpack_frames(take_part(rest).value_or(""), frames)) fail<Trouble>("sent no frames");
    }
    retire_if_leaking();
    return runs;
  }

  void check(const Case& setup) const {
    const Arena& arena = setup.game->arena;
    if (!setup.fits_arena()) {
      throw Error(fmt::format(
          "the real {0} cannot be given this case: its rig places up to {1} x {2} tiles at origin {3} {4}, "
          "and "
          "{5} objects; 'hbx games {0}' has the rest",
          setup.game->id, arena.columns, arena.rows, arena.origin_x, arena.origin_y, arena.max_objects));
    }
    if (!info_.passes_opposing && std::ranges::any_of(setup.inputs, &Pad::opposing)) {
      throw Error(info_.name + " drops Left+Right and Up+Down, which this case holds: use another core");
    }
  }

  std::string ask(std::string_view message) {
    worker_->link().send(message);
    std::optional<std::string> answer =
        naming_failures([&] { return await_answer(worker_->link(), patience_); });
    if (!answer) fail<Trouble>(worker_->finish());
    return std::move(*answer);
  }

  template <class Work>
  std::invoke_result_t<Work> naming_failures(Work work) {
    try {
      return work();
    } catch (const Trouble& error) {
      fail<Trouble>("went astray: " + std::string(error.what()));
    } catch (const Error& error) {
      fail<Error>("cannot play the case: " + std::string(error.what()));
    }
  }

  template <class Exception>
  [[noreturn]] void fail(const std::string& what) {
    refresh();
    throw Exception(info_.name + " " + what + (emulator_.doubt.empty() ? "" : ".\n" + emulator_.doubt));
  }

  void retire_if_leaking() {
    constexpr std::size_t allowed_growth = std::size_t{256} << 20;
    if (batches_ == 0) first_size_ = worker_->resident_bytes();
    if (++batches_ % 64 == 0 && worker_->resident_bytes() > first_size_ + allowed_growth) worker_.reset();
  }

  Rom rom_;
  Emulator emulator_;
  Seconds patience_;
  bool has_stand_in_;
  SourceInfo info_;
  std::optional<RiggedMachine> own_machine_;  // for a machine that needs no worker
  std::unique_ptr<Child> worker_;
  std::deque<std::pair<Case, Frames>> prefetched_;
  std::size_t batches_ = 0;
  std::size_t first_size_ = 0;
};

}  // namespace

std::unique_ptr<Source> open_emulator(const std::string& rom_path, const SourceOptions& options,
                                      const FindEmulator& find, bool has_stand_in) {
  const Rom rom = identify_rom(rom_path, options.rig);
  return std::make_unique<EmulatorSource>(rom, find(rom, {options.core, options.timeout}),
                                          Seconds(options.timeout), has_stand_in);
}

}  // namespace hbx
