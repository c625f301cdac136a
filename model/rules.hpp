// Named rules: the branches of a model that a person would tell apart, noted as they fire.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace hbx {

// This is a set of rule ids. An id is a value of the model's own enum.
class RuleSet {
 public:
  static constexpr int capacity = 128;
  static constexpr int reserved_id = capacity - 1;  // the fuzzer's; a model's ids are lower

  constexpr void add(int id) { words_[word(id)] |= bit(id); }
  constexpr bool has(int id) const { return (words_[word(id)] & bit(id)) != 0; }
  constexpr bool empty() const { return (words_[0] | words_[1]) == 0; }
  constexpr int size() const { return std::popcount(words_[0]) + std::popcount(words_[1]); }
  constexpr std::uint64_t hash() const {
    return (words_[0] * 0x9E3779B97F4A7C15 + words_[1]) * 0xBF58476D1CE4E5B9;
  }

  constexpr RuleSet& operator|=(const RuleSet& other) {
    words_[0] |= other.words_[0];
    words_[1] |= other.words_[1];
    return *this;
  }
  constexpr RuleSet without(const RuleSet& other) const {
    RuleSet rest;
    rest.words_ = {words_[0] & ~other.words_[0], words_[1] & ~other.words_[1]};
    return rest;
  }
  constexpr bool operator==(const RuleSet&) const = default;

  template <class Visit>
  constexpr void for_each(Visit visit) const {
    for (auto rest = words_[0]; rest != 0; rest &= rest - 1) visit(std::countr_zero(rest));
    for (auto rest = words_[1]; rest != 0; rest &= rest - 1) visit(64 + std::countr_zero(rest));
  }

 private:
  static constexpr std::size_t word(int id) { return static_cast<std::size_t>(id >> 6) & 1; }
  static constexpr std::uint64_t bit(int id) { return std::uint64_t{1} << (id & 63); }

  std::array<std::uint64_t, 2> words_{};
};

struct RuleName {
  template <class Enum>
  RuleName(Enum rule, std::string_view rule_name, std::string_view rule_meaning)
      : id(static_cast<int>(rule)), name(rule_name), meaning(rule_meaning) {}

  int id;
  std::string name;  // lower case with hyphens; mirrored rules end in -left and -right
  std::string meaning;
};

}  // namespace hbx
