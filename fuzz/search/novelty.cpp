#include "fuzz/search/novelty.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "model/random.hpp"

namespace hbx {
namespace {

constexpr int table_bits = 15;
constexpr int path_bits = 16;
constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;

enum Kind : std::uint64_t {
  alone = 1,
  beside,
  after,
  buttons,
  point,
  value_before,
  value_after,
  place,
  combination
};

constexpr std::uint64_t context_of(Kind kind, std::uint64_t which, std::int64_t value = 0) {
  return kind + (which << 4) + (static_cast<std::uint64_t>(value) << 16);
}

// Small values, and those within 1 of a round number, stand for themselves, because thresholds lie there.
// The others are grouped by their leading bits.
std::int64_t bucket_of(const Field& field, const AnyState& state) {
  const double raw = field.get(state) / (field.floating() ? 1.0 / 16 : field.step);
  const auto size = std::abs(raw) < 0x1p40 ? static_cast<std::uint64_t>(std::abs(raw)) : 0;
  const int spare_bits = std::max(0, static_cast<int>(std::bit_width(size)) - 6);
  const bool round = spare_bits < 7 && ((size + 1) & 63) <= 2;
  const auto bucket = static_cast<std::int64_t>(
      spare_bits == 0 || round ? size : (size >> (spare_bits + 2) << (spare_bits + 2)) + 2);
  return raw < 0 ? -bucket : bucket;
}

std::size_t bytes_of(Field::Storage storage) {
  using enum Field::Storage;
  return storage == i8 || storage == u8 ? 1 : storage == i16 || storage == u16 ? 2 : 4;
}

// Enough of a field's bytes to see that it has changed.
u32 bits_of(const AnyState& state, std::size_t offset, std::size_t bytes) {
  u32 bits = 0;
  std::memcpy(&bits, state.bytes.data() + offset, sizeof bits);
  return bits << (32 - 8 * bytes);
}

}  // namespace

Novelty::Novelty(const Game& game, std::uint64_t round) : game_(game), seen_(std::size_t{1} << table_bits) {
  for (const Field& field : std::span(game.fields).subspan(2)) {
    const bool readable =
        field.storage != Field::Storage::derived && field.offset + sizeof(u32) <= sizeof(AnyState);
    if (readable && (field.settable || field.shown != Field::Shown::hidden))
      gauges_.push_back({&field, bytes_of(field.storage)});
  }
  partner_ = round == 0 ? gauges_.size() : Random(round).index(gauges_.size());
}

inline u32 Novelty::mark(std::uint64_t context, const RuleSet& fired, Worth worth) {
  RuleSet& seen = seen_[(context * golden) >> (64 - table_bits)];
  const RuleSet fresh = fired.without(seen);
  if (fresh.empty()) [[likely]]
    return 0;
  undo_.emplace_back(&seen, seen);
  const bool unknown = seen.empty();
  seen |= fresh;
  return unknown && worth.alone > 0 ? worth.alone : static_cast<u32>(fresh.size()) * worth.with_rule;
}

void Novelty::read_all(const Playback& player) {
  x_ = pixel(player.x());
  y_ = pixel(player.y());
  for (Gauge& gauge : gauges_) {
    gauge.bits = bits_of(player.state(), gauge.field->offset, gauge.bytes);
    gauge.bucket = bucket_of(*gauge.field, player.state());
  }
}

u32 Novelty::score_values(const Playback& player, const RuleSet& fired, bool same_rules) {
  constexpr Worth worth{12, 1};
  const int last = player.stage().tile() - 1;
  u32 score = mark(context_of(place, 0, x_ & last), fired, worth) +
              mark(context_of(place, 1, y_ & last), fired, worth);
  x_ = pixel(player.x());
  y_ = pixel(player.y());
  score += mark(context_of(place, 2, x_ & last), fired, worth) +
           mark(context_of(place, 3, y_ & last), fired, worth);
  // Games on one screen have rules for its top and bottom.
  if (game_.arena.rows * game_.arena.tile <= 256) score += mark(context_of(place, 4, y_), fired, worth);
  // A test is likeliest to turn on 0, on a small value or on a round one.
  const auto worth_of = [](std::int64_t bucket) {
    return ((bucket + 1) & 63) <= 2 ? Worth{32, 6} : std::abs(bucket) < 64 ? Worth{24, 2} : Worth{4, 1};
  };
  std::uint64_t which = 0;
  std::uint64_t flags = 0;
  for (Gauge& gauge : gauges_) {
    const u32 bits = bits_of(player.state(), gauge.field->offset, gauge.bytes);
    if (gauge.field->highest <= 4) flags = flags * 5 + static_cast<std::uint64_t>(gauge.bucket);
    if (bits != gauge.bits || !same_rules)
      score += mark(context_of(value_before, which, gauge.bucket), fired, worth_of(gauge.bucket));
    if (bits != gauge.bits) {
      gauge.bits = bits;
      gauge.bucket = bucket_of(*gauge.field, player.state());
      score += mark(context_of(value_after, which, gauge.bucket), fired, worth_of(gauge.bucket));
    }
    ++which;
  }
  // The flags together tell which branch he is in, even where the model has no rule for it.
  score += mark(context_of(place, 5, static_cast<std::int64_t>(flags)), fired, {16, 1});
  return score;
}

// Whether each test point is in a tile, and whether it would be one pixel to any side.
u32 Novelty::score_points(const Playback& player, const RuleSet& fired) {
  const Stage& stage = player.stage();
  const Pose& pose = player.pose();
  const int last = stage.tile() - 1;
  auto which = static_cast<std::uint64_t>(&pose - game_.poses.data()) * 32;
  u32 score = 0;
  for (const Point& offset : pose.points) {
    const int x = x_ + offset.dx;
    const int y = y_ + offset.dy;
    const char here = stage.at(x, y);
    std::int64_t around = stage.shape(here) != nullptr ? 1 : static_cast<u8>(here);
    if ((x & last) == 0 && stage.at(x - 1, y) != here) around |= 0x100;
    if ((x & last) == last && stage.at(x + 1, y) != here) around |= 0x200;
    if ((y & last) == 0 && stage.at(x, y - 1) != here) around |= 0x400;
    if ((y & last) == last && stage.at(x, y + 1) != here) around |= 0x800;
    if (around != Stage::empty) score += mark(context_of(point, which, around), fired, {32, 4});
    ++which;
  }
  // And where he is from each object that he is about to touch, or has just.
  for (const Object& object : stage.objects) {
    if (!pose.box ||
        !object.box.overlaps(
            Box{pose.box->x - 2, pose.box->y - 2, pose.box->width + 4, pose.box->height + 4}.moved(x_, y_)))
      continue;
    RuleSet any;
    any.add(RuleSet::reserved_id);
    score += mark(context_of(point, which, 0x1000 + object.box.x - x_), any, {24, 0});
    score += mark(context_of(point, which, 0x2000 + object.box.y - y_), any, {24, 0});
  }
  return score;
}

// `continued` says that the frame before was scored too, and so what has not changed since is known.
u32 Novelty::score_frame(const Playback& player, Pad pad, RuleSet fired, const RuleSet& earlier,
                         bool continued) {
  const bool same_rules = continued && fired == earlier;
  u32 score = 0;
  if (!same_rules) {
    const auto pair = [&](Kind kind) {
      return [&, kind](int id) {
        score += mark(context_of(kind, static_cast<std::uint64_t>(id)), fired, {0, 16});
      };
    };
    score += mark(context_of(alone, 0), fired, {0, 4096});
    fired.for_each(pair(beside));
    earlier.for_each(pair(after));
  }
  const std::uint64_t rules = fired.hash() >> 40;
  fired.add(RuleSet::reserved_id);
  score += score_values(player, fired, same_rules) + score_points(player, fired);
  score +=
      mark(context_of(buttons, static_cast<std::uint64_t>(&player.pose() - game_.poses.data()), pad.bits),
           fired, {4, 1});
  if (partner_ < gauges_.size()) {
    score += mark(
        context_of(combination, 0, static_cast<std::int64_t>(rules) + gauges_[partner_].bucket * 0x1000003),
        fired, {1, 1});
  }
  return score;
}

// A mutated case shares its opening with its parent, so most frames have been scored before.
const std::vector<u32>& Novelty::explore(const Case& setup) {
  paths_.resize(std::size_t{1} << path_bits);
  scores_.clear();
  undo_.clear();
  Playback player(setup);
  read_all(player);
  auto path =
      static_cast<std::uint64_t>(setup.player) +
      (setup.stage.objects.empty() ? 0 : static_cast<std::uint64_t>(setup.stage.objects.back().box.x));
  RuleSet earlier;
  bool continued = false;
  for (const Pad pad : setup.inputs) {
    const RuleSet fired = player.step(pad);
    path = (std::rotl(path, 23) + fired.hash() + pad.bits +
            std::bit_cast<std::uint64_t>(player.x() + player.y() * 4099)) *
           golden;
    const bool known = std::exchange(paths_[path >> (64 - path_bits)], static_cast<u32>(path >> 13)) ==
                       static_cast<u32>(path >> 13);
    if (!known && !continued && !scores_.empty())
      read_all(player);  // the values before this one frame go unseen
    scores_.push_back(known ? 0 : score_frame(player, pad, fired, earlier, continued));
    continued = !known;
    earlier = fired;
    if (!player.end().empty()) break;
  }
  return scores_;
}

u32 Novelty::claim(Playback player, RuleSet earlier, std::span<const Pad> inputs, u32 least) {
  undo_.clear();
  read_all(player);
  u32 score = 0;
  for (const Pad& pad : inputs) {
    const RuleSet fired = player.step(pad);
    score += score_frame(player, pad, fired, std::exchange(earlier, fired), &pad != inputs.data());
  }
  for (; score < least && !undo_.empty(); undo_.pop_back()) *undo_.back().first = undo_.back().second;
  return score;
}

}  // namespace hbx
