#include "fuzz/search/novelty.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "model/random.hpp"

namespace hbx {
namespace {

constexpr int table_bits = 15;

// What a new feature of each kind is worth.
constexpr u32 rule_worth = 4096;
constexpr u32 pair_worth = 32;
constexpr u32 point_worth = 8;
constexpr u32 value_worth = 1;

enum Kind : std::uint64_t {
  alone = 1,
  beside,
  after,
  buttons,
  point,
  value_before,
  value_after,
  combination
};

constexpr std::uint64_t context_of(Kind kind, std::uint64_t which, std::uint64_t value = 0) {
  return kind + (which << 4) + (value << 16);
}

// Small values, and those within 1 of a round number, stand for themselves, because thresholds lie there.
// The others are grouped by their leading bits.
std::uint64_t bucket_of(std::int64_t raw) {
  const auto size = static_cast<std::uint64_t>(raw < 0 ? -raw : raw);
  const int spare_bits = std::max(0, static_cast<int>(std::bit_width(size)) - 6);
  const bool round = spare_bits < 7 && ((size + 1) & 63) <= 2;
  const std::uint64_t bucket =
      spare_bits == 0 || round ? size : (size >> (spare_bits + 2) << (spare_bits + 2)) + 2;
  return bucket << 1 | (raw < 0 ? 1 : 0);
}

}  // namespace

Novelty::Novelty(const Game& game, std::uint64_t round)
    : game_(game), round_(round), seen_(std::size_t{1} << table_bits) {}

u32 Novelty::mark(std::uint64_t context, const RuleSet& fired) {
  RuleSet& seen = seen_[(context * 0x9E3779B97F4A7C15) >> (64 - table_bits)];
  const RuleSet fresh = fired.without(seen);
  if (fresh.empty()) return 0;
  seen |= fresh;
  return static_cast<u32>(fresh.size());
}

u32 Novelty::mark_rules(const RuleSet& fired, const RuleSet& before) {
  u32 pairs = 0;
  fired.for_each([&](int id) { pairs += mark(context_of(beside, static_cast<std::uint64_t>(id)), fired); });
  before.for_each([&](int id) { pairs += mark(context_of(after, static_cast<std::uint64_t>(id)), fired); });
  return pairs * pair_worth;
}

// Whether each test point is in a tile, and whether it would be one pixel to any side.
u32 Novelty::mark_points(const Playback& player, const RuleSet& fired) {
  const Stage& stage = player.stage();
  const Pose& pose = player.pose();
  const int last = stage.tile() - 1;
  const int x = pixel(player.x());
  const int y = pixel(player.y());
  auto which = static_cast<std::uint64_t>(&pose - game_.poses.data()) * 16;
  u32 fresh = 0;
  for (const Point& offset : pose.points) {
    const int px = x + offset.dx;
    const int py = y + offset.dy;
    const char here = stage.at(px, py);
    std::uint64_t around = stage.shape(here) != nullptr ? 1 : static_cast<u8>(here);
    if ((px & last) == 0 && stage.at(px - 1, py) != here) around |= 0x100;
    if ((px & last) == last && stage.at(px + 1, py) != here) around |= 0x200;
    if ((py & last) == 0 && stage.at(px, py - 1) != here) around |= 0x400;
    if ((py & last) == last && stage.at(px, py + 1) != here) around |= 0x800;
    if (around != Stage::empty) fresh += mark(context_of(point, which, around), fired);
    ++which;
  }
  return fresh * point_worth;
}

void Novelty::read_contexts(const Playback& player, std::vector<std::uint64_t>& contexts) const {
  contexts.clear();
  const int last = player.stage().tile() - 1;
  contexts.push_back(static_cast<std::uint64_t>(pixel(player.x()) & last));
  contexts.push_back(static_cast<std::uint64_t>(pixel(player.y()) & last));
  for (std::size_t n = 2; n < game_.fields.size(); ++n) {
    const Field& field = game_.fields[n];
    const double raw = player.get(field) * (field.floating() ? 16 : 1 / field.step);
    contexts.push_back(bucket_of(std::abs(raw) < 0x1p40 ? static_cast<std::int64_t>(raw) : 0));
  }
}

const std::vector<u32>& Novelty::explore(const Case& setup) {
  // After the first round, one field's value also divides the features of the rules.
  Random random(round_);
  const std::size_t partner = random.index(game_.fields.size());
  scores_.clear();
  Playback player(setup);
  read_contexts(player, before_);
  RuleSet earlier;
  for (const Pad pad : setup.inputs) {
    RuleSet fired = player.step(pad);
    u32 score = mark_rules(fired, earlier);
    earlier = fired;
    fired.add(RuleSet::reserved_id);
    score += mark(context_of(alone, static_cast<std::uint64_t>(setup.player)), fired) * rule_worth;
    score += mark_points(player, fired);
    read_contexts(player, after_);
    u32 values = mark(context_of(buttons, 0, pad.bits), fired);
    for (std::size_t n = 0; n < after_.size(); ++n) {
      values += mark(context_of(value_before, n, before_[n]), fired);
      if (after_[n] != before_[n]) values += mark(context_of(value_after, n, after_[n]), fired);
    }
    if (round_ > 0)
      values += mark(context_of(combination, 0, (earlier.hash() >> 40) + after_[partner] * 0x1000003), fired);
    scores_.push_back(score + values * value_worth);
    std::swap(before_, after_);
    if (!player.end().empty()) break;
  }
  return scores_;
}

}  // namespace hbx
