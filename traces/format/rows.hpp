// The table of a trace: a line that names the columns, then a row per frame.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/game.hpp"
#include "traces/format/lines.hpp"

namespace hbx {

struct Table {
  char delimiter;
  std::vector<std::string> columns;  // in lower case
};

// The table that this line opens, if it names the columns `frame` and `input`.
std::optional<Table> table_of(std::string_view line);

class Rows {
 public:
  Rows(Lines& lines, const Table& table, const Game& game);

  const std::vector<std::string>& channels() const { return channels_; }

  // Appends this many rows. Returns false if the file ends first.
  bool read(std::vector<double>& figures, std::vector<Pad>& inputs, std::size_t rows);

 private:
  struct Column {
    enum Role : u8 {
      frame,
      input,
      figure,
      other_figure,
      unnamed
    };  // an other_figure is unknown to the model
    Role role;
    bool float32 = false;
  };

  bool read_plain(std::string_view line, Pad& input, double* figures) const;
  bool read_any(std::string_view line, Pad& input, double* figures);  // false for a blank line or a comment
  void check_frame(std::string_view cell) const;
  double figure_of(std::string_view cell, std::size_t column) const;

  Lines& lines_;
  const Game& game_;
  Table table_;
  std::vector<Column> columns_;
  std::vector<std::string> channels_;
  std::array<u16, 256> button_by_letter_{};
  bool plain_order_ = false;
  std::size_t frame_ = 0;
  std::vector<std::string> cells_;
};

}  // namespace hbx
