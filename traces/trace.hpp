// A trace: a case with its frames.
#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/case.hpp"

namespace hbx {

// The figure in an empty cell. It is compared with nothing.
constexpr double not_recorded = std::numeric_limits<double>::quiet_NaN();

// Row 0 is the start, and row n the state after frame n.
struct Frames {
  std::vector<std::string> channels{};
  std::vector<double> figures{};  // row by row
  std::string end{};              // if the game ended the run, on the frame after the last row: why
  const Game* model = nullptr;    // if a built-in model played them
  std::vector<RuleSet> fired{};   // and then its rules by frame, the frame that ended the run included

  std::size_t rows() const { return channels.empty() ? 0 : figures.size() / channels.size(); }
  std::span<const double> row(std::size_t n) const {
    return {figures.data() + n * channels.size(), channels.size()};
  }
  double at(std::size_t n, std::size_t channel) const { return figures[n * channels.size() + channel]; }
  std::optional<std::size_t> channel(std::string_view name) const;
  double figure(std::size_t n,
                std::string_view name) const;  // not_recorded if there is no such row or channel

  void keep_rows(std::size_t count);
};

// Header lines that are no part of the case: `source`, `rom-sha1`, and any key that hbx does not know.
using Notes = std::vector<std::pair<std::string, std::string>>;

struct Trace {
  Case setup{};  // where the run ended, its inputs include the frame that ended it
  Frames frames{};
  Notes notes{};

  std::string_view note(std::string_view key) const;
  // Whether something other than a model produced the figures. Only such a trace is evidence.
  bool recorded() const;
};

}  // namespace hbx
