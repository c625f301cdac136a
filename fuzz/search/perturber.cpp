#include "fuzz/search/perturber.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "fuzz/generate/generator.hpp"

namespace hbx {
namespace {

using Word = std::uint64_t;

Word word_at(const AnyState& state, std::size_t offset) {
  Word word = 0;
  std::memcpy(&word, state.bytes.data() + offset, sizeof word);
  return word;
}

}  // namespace

std::size_t storage_size(const Field& field) {
  using enum Field::Storage;
  const Field::Storage storage = field.storage;
  if (storage == derived) return 0;
  return storage == i8 || storage == u8 ? 1 : storage == i16 || storage == u16 ? 2 : storage == f64 ? 8 : 4;
}

Perturber::Perturber(const Game& game)
    : game_(game), changes_cells_(!game.arena.kinds.empty() || !is_platform_game(game)) {
  Word bit = 1;
  for (const Field& field : game.fields) {
    const std::size_t words = (field.offset + storage_size(field) + sizeof(Word) - 1) / sizeof(Word);
    field_bits_.resize(std::max(field_bits_.size(), words * sizeof(Word)));
    std::fill_n(field_bits_.data() + field.offset, storage_size(field), bit);
    bit = std::rotl(bit, 1);
  }
}

void Perturber::follow(const Playback& playback, int player) {
  playback_ = &playback;
  player_ = player;
  scratch_ = playback.stage();
  if (changes_cells_) stage_ = scratch_;
}

RuleSet Perturber::step(Playback& playback, Pad pad) {
  if (changes_cells_ && stage_ != playback.stage()) follow(playback, player_);
  before_ = playback.state();
  pad_ = pad;
  return fired_ = playback.step(pad);
}

Perturber::Effect Perturber::perturb(const Field& field, double by) {
  const double figure = field.get(before_) + by;
  if (!(figure >= field.lowest && figure <= field.highest)) return {};
  AnyState state = before_;
  field.set(state, figure);
  Tick tick{pad_, player_, scratch_};
  game_.model->step(state, tick);
  if (changes_cells_ && scratch_ != stage_) scratch_ = stage_;

  Effect effect{tick.fired.without(fired_), fired_.without(tick.fired)};
  for (std::size_t offset = 0; offset < field_bits_.size(); offset += sizeof(Word)) {
    Word changed = word_at(state, offset) ^ word_at(playback_->state(), offset);
    for (std::size_t byte = offset; changed != 0; changed >>= 8, ++byte) {
      if ((changed & 0xFF) != 0) effect.fields |= field_bits_[byte];
    }
  }
  return effect;
}

}  // namespace hbx
