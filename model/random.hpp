// Seeded random numbers that are the same on every platform, which <random>'s distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hbx {

// SplitMix64 (Steele, Lea and Flood, 2014).
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }

  constexpr std::size_t index(std::size_t count) { return ((next() >> 32) * count) >> 32; }
  constexpr int below(int bound) {
    return bound <= 0 ? 0 : static_cast<int>(index(static_cast<std::size_t>(bound)));
  }
  constexpr int between(int low, int high) { return low + below(high - low + 1); }  // both ends included
  constexpr bool one_in(int count) { return below(count) == 0; }
  constexpr bool percent(int chance) { return below(100) < chance; }

  template <class Items>
  constexpr const auto& pick(const Items& items) {
    return items[index(items.size())];
  }

 private:
  std::uint64_t state_;
};

}  // namespace hbx
