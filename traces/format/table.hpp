// The one reader of tables: those of traces, of bare logs and of input scripts. It holds one row at a time.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/pad.hpp"
#include "traces/format/lines.hpp"

namespace hbx {

struct Table {
  // This delimiter stands for any run of spaces and tabs, as between aligned columns.
  static constexpr char blanks = ' ';

  char delimiter = ',';
  std::vector<std::string> columns{};  // The names are in lower case.
  bool ragged = false;                 // Its rows may have fewer or more cells than there are columns.
};

// Gives the table that this line opens, if it names the columns `frame` and `input`.
std::optional<Table> table_of(std::string_view line);

void split_row(std::string_view line, char delimiter, std::vector<std::string>& cells);

// Every member throws Error, as "FILE:LINE: cause", at bad input.
class TableReader {
 public:
  // The lines must be at the table's first row.
  TableReader(Lines& lines, Table table);

  // Lets a row stop after this many cells, as that of a case may after its input.
  void allow_short_rows(std::size_t cells) { short_row_ = cells; }

  // Reads the next row into cells(). Returns false at the end of the file.
  bool next();
  // Does the same with a line that the caller has read. Returns false for a blank line or a comment.
  bool take(std::string_view line);

  const Table& table() const { return table_; }
  // There is a cell for each column.
  const std::vector<std::string>& cells() const { return cells_; }

  // Reads a number, nan, inf, true or false. An empty cell is not_recorded, and other text gives nothing.
  std::optional<double> figure(std::string_view cell) const;
  // Refuses a cell that is no figure. The advice, if any, follows the cause.
  [[noreturn]] void refuse(std::size_t column, std::string_view advice = "") const;

 private:
  bool is_comment() const;

  Lines& lines_;
  Table table_;
  std::size_t short_row_ = 0;
  std::vector<std::string> cells_;
  std::size_t blanks_ = 0;  // in a row, up to the last blank line
  std::size_t last_blank_line_ = 0;
};

// Gives what a cell of text stands for in a column that may hold remarks. A spreadsheet's error is a nan.
double remark_figure(std::string_view cell);

// Reads button letters of any game, in either case. Blanks, dots and `+` are passed over.
std::optional<Pad> parse_letters(std::string_view text);

}  // namespace hbx
