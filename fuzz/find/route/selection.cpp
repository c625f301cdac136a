#include "fuzz/find/route/selection.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace hbx {
namespace {

constexpr float lag_unit = 0.5F;  // in frames
constexpr float levels_per_bit = 32;
constexpr std::size_t priority_levels = 4096;

// A float's bits, read as an integer, rise almost as its logarithm does.
float rough_log2(float value) {
  constexpr float one_exponent = 1 << 23;
  return static_cast<float>(std::bit_cast<std::int32_t>(value) - std::bit_cast<std::int32_t>(1.0F)) /
         one_exponent;
}

}  // namespace

void Shard::admit(std::span<const Candidate> candidates) {
  constexpr std::size_t prefetch_distance = 12;
  const auto slot = [&](std::size_t n) { return &seen_[candidates[n].hash & (seen_.size() - 1)]; };
  for (std::size_t n = 0; n < candidates.size(); ++n) {
    if (n + prefetch_distance < candidates.size()) __builtin_prefetch(slot(n + prefetch_distance));
    const auto fingerprint = static_cast<std::uint32_t>(candidates[n].hash >> 32);
    if (std::exchange(*slot(n), fingerprint) != fingerprint) candidates_.push_back(candidates[n]);
  }
}

void Shard::rank(float best_cost, const Ranking& ranking) {
  // A key holds the lag, then bits of the hash that break ties at random, then the candidate's index.
  constexpr int index_bits = 28;
  constexpr std::uint64_t index_mask = (std::uint64_t{1} << index_bits) - 1;
  constexpr std::uint64_t tie_mask = std::uint64_t{0xFFF} << index_bits;
  const auto lag_of = [&](const Candidate& candidate) { return 1 + (candidate.cost - best_cost) / lag_unit; };
  std::vector<std::uint64_t> order(candidates_.size());
  for (std::size_t n = 0; n < order.size(); ++n) {
    const std::uint64_t lag = std::bit_cast<std::uint32_t>(lag_of(candidates_[n])) >> 8;
    order[n] = lag << 40 | (candidates_[n].hash & tie_mask) | n;
  }
  std::ranges::sort(order);

  const std::size_t counters = std::min<std::size_t>(std::bit_ceil(4 * order.size()), UINT16_MAX + 1);
  std::vector<float> in_motion(counters);
  std::vector<float> in_region(counters);
  priorities_.resize(order.size());
  for (const std::uint64_t key : order) {
    const Candidate& candidate = candidates_[key & index_mask];
    const float priority = ranking.lag_weight * rough_log2(lag_of(candidate)) +
                           rough_log2(++in_motion[candidate.motion & (counters - 1)]) +
                           ranking.region_weight * rough_log2(++in_region[candidate.region & (counters - 1)]);
    priorities_[key & index_mask] =
        static_cast<std::uint16_t>(std::min(priority * levels_per_bit, float{priority_levels - 1}));
  }
}

std::vector<Move> Shard::select(std::span<Shard> shards, std::size_t width) {
  std::array<std::size_t, priority_levels> at_level{};
  for (const Shard& shard : shards) {
    for (const std::uint16_t priority : shard.priorities_) ++at_level[priority];
  }
  std::size_t last_level = 0;
  std::size_t room = width;  // for candidates of the last level
  while (last_level < priority_levels && at_level[last_level] <= room) room -= at_level[last_level++];

  std::vector<Move> moves;
  moves.reserve(width);
  for (Shard& shard : shards) {
    for (std::size_t n = 0; n < shard.size(); ++n) {
      const std::size_t level = shard.priorities_[n];
      if (level > last_level || (level == last_level && room == 0)) continue;
      room -= level == last_level ? 1 : 0;
      moves.push_back(shard.candidates_[n].move);
    }
    shard.candidates_.clear();
  }
  return moves;
}

}  // namespace hbx
