// When each behaviour was first checked. A behaviour is a set of rules that fired on one frame, known by a
// hash of their names. A night brings too many to list, so only those with the lowest hashes are kept. That
// is a fair sample, and the samples of several jobs join into the one that a single job would have had.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

namespace hbx {

template <class Time>
using Behaviours = std::map<std::uint32_t, Time>;

constexpr std::size_t behaviours_sampled = 4096;

template <class Time>
void note_behaviour(Behaviours<Time>& sample, std::uint32_t hash, Time time) {
  if (sample.size() == behaviours_sampled && hash > sample.rbegin()->first) return;
  Time& first = sample.try_emplace(hash, time).first->second;
  first = std::min(first, time);
  if (sample.size() > behaviours_sampled) sample.erase(std::prev(sample.end()));
}

// How many behaviours each one in the sample stands for.
template <class Time>
double weight_of(const Behaviours<Time>& sample) {
  return sample.size() < behaviours_sampled ? 1 : 0x1p32 / (sample.rbegin()->first + 1.0);
}

}  // namespace hbx
