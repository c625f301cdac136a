// A trace is a case with its frames.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/case.hpp"

namespace hbx {

// An empty cell holds a NaN of its own, so that a nan which a source gives is still a figure.
constexpr double not_recorded = std::bit_cast<double>(std::uint64_t{0x7FF8'0000'0000'0001});

// A cell of text, in a column that no game knows, is held as a NaN that carries a hash of the text.
double text_figure(std::string_view text);

// Says whether the cell held a number, a nan or an infinity, and was neither empty nor text.
constexpr bool is_recorded(double figure) {
  constexpr auto mark = std::bit_cast<std::uint64_t>(not_recorded);
  return (std::bit_cast<std::uint64_t>(figure) & mark) != mark;
}

constexpr bool is_text(double figure) {
  return !is_recorded(figure) &&
         std::bit_cast<std::uint64_t>(figure) != std::bit_cast<std::uint64_t>(not_recorded);
}

enum class Detail : u8 { columns, whole_state };

// Gives the names of a game's fields at this detail.
std::vector<std::string> channels_of(const Game& game, Detail detail);

// Row 0 is the start, and row n the state after frame n.
struct Frames {
  std::vector<std::string> channels{};
  std::vector<double> figures{};  // row by row
  std::string end{};              // if the game ended the run, on the frame after the last row: why
  const Game* model = nullptr;    // if a built-in model played them
  std::vector<RuleSet> fired{};   // and then its rules by frame, the frame that ended the run included
  std::vector<u32> records{};     // by row, if a movie was played: the record that gave the buttons, or 0
  bool left_arena = false;  // whether they stop short because the source cannot follow the player further
  // A bare log has one for each channel: what a 1 in its column stands for. Other runs have none.
  std::vector<double> units{};

  bool from_log() const { return !units.empty(); }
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

// Notes are the header lines that are no part of the case: `source`, `rom-sha1`, and any key that hbx does
// not know.
using Notes = std::vector<std::pair<std::string, std::string>>;

struct Trace {
  Case setup{};  // where the run ended, its inputs include the frame that ended it
  Frames frames{};
  Notes notes{};

  std::string_view note(std::string_view key) const;
  // Inputs past the last row get rows with no figures, unless the game ended the run.
  std::size_t written_rows() const { return frames.end.empty() ? setup.inputs.size() + 1 : frames.rows(); }
};

// Lays a row's figures over a case's start, in each field that a start can set.
void start_at_row(Case& setup, const Frames& run, std::size_t row);

}  // namespace hbx
