#include "traces/report/moves_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "traces/report/style.hpp"
#include "traces/support/text.hpp"

namespace hbx::movement {
namespace {

struct TableRow {
  std::string move;
  std::string figure;
  Unit unit;
  std::vector<const Figure*> cells;  // A game that lacks the move has null.
};

// A move that only a later game has goes after the row that it follows in that game.
std::vector<TableRow> rows_of(std::span<const Measurements> columns) {
  std::vector<TableRow> rows;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    auto next = rows.begin();
    for (const Move& move : columns[column].moves) {
      for (const Figure& figure : move.figures) {
        auto row = std::ranges::find_if(
            rows, [&](const TableRow& one) { return one.move == move.name && one.figure == figure.name; });
        if (row == rows.end())
          row = rows.insert(
              next, {move.name, figure.name, figure.unit, std::vector<const Figure*>(columns.size())});
        row->cells[column] = &figure;
        next = row + 1;
      }
    }
  }
  return rows;
}

// Two columns of one source, or of one emulator, are told apart by their game or their ROM.
std::vector<std::string> headings_of(std::span<const Measurements> columns) {
  std::vector<std::string> headings;
  for (const Measurements& column : columns) {
    std::string heading = heading_of(column);
    for (const Measurements& other : columns) {
      if (&other == &column || heading_of(other) != heading_of(column)) continue;
      const bool same_game = &other.track->game() == &column.track->game();
      heading =
          fmt::format("{} {}", same_game ? column.source.rom_sha1.substr(0, 8) : column.track->game().id,
                      heading_of(column));
    }
    headings.emplace_back(trimmed(heading));
  }
  return headings;
}

// A heading begins with hbx's own words, so no spreadsheet takes it for a formula.
std::string csv_cell(const std::string& text) {
  if (text.find_first_of(",\"") == std::string::npos) return text;
  std::string cell = "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

}  // namespace

std::string heading_of(const Measurements& column) {
  return column.source.notes_rules ? column.source.game->id : column.source.name;
}

std::string_view unit_text(Unit unit) {
  switch (unit) {
    case Unit::pixels: return "px";
    case Unit::speed: return "px/frame";
    case Unit::frames: return "frames";
    case Unit::yes_or_no: break;
  }
  return "";
}

std::string value_text(Unit unit, std::optional<double> value) {
  if (!value) return "none";
  if (unit == Unit::yes_or_no) return *value != 0 ? "yes" : "no";
  return fmt::format("{}", *value);
}

Json value_json(Unit unit, std::optional<double> value) {
  if (!value) return nullptr;
  if (unit == Unit::yes_or_no) return *value != 0;
  return unit == Unit::frames ? Json(std::lround(*value)) : Json(*value);
}

std::string moves_text(std::span<const Measurements> columns) {
  std::vector<std::vector<std::string>> lines{{"move", "", ""}};
  std::ranges::copy(headings_of(columns), std::back_inserter(lines[0]));
  std::string last_move;
  for (const TableRow& row : rows_of(columns)) {
    lines.push_back({row.move == last_move ? "" : row.move, row.figure, std::string(unit_text(row.unit))});
    for (const Figure* cell : row.cells)
      lines.back().push_back(cell != nullptr ? value_text(row.unit, cell->value) : "-");
    last_move = row.move;
  }
  return tabulated(lines, "<<<" + std::string(columns.size(), '>'));
}

std::string moves_csv(std::span<const Measurements> columns) {
  std::string text = "move,unit";
  for (const std::string& heading : headings_of(columns)) text += ',' + csv_cell(heading);
  for (const TableRow& row : rows_of(columns)) {
    text += fmt::format("\n{} {},{}", row.move, row.figure, unit_text(row.unit));
    for (const Figure* cell : row.cells)
      text += ',' + (cell != nullptr && cell->value ? value_text(row.unit, cell->value) : "");
  }
  return text + '\n';
}

Json moves_json(std::span<const Measurements> columns) {
  Json json{{"columns", Json::array()}, {"moves", Json::array()}};
  for (const Measurements& column : columns) {
    const std::string_view player = column.track->player();
    json["columns"].push_back({{"game", column.track->game().id},
                               {"player", player.empty() ? Json() : Json(player)},
                               {"source", column.source.name}});
  }
  for (const TableRow& row : rows_of(columns)) {
    Json values = Json::array();
    for (const Figure* cell : row.cells)
      values.push_back(cell != nullptr ? value_json(row.unit, cell->value) : Json());
    json["moves"].push_back(
        {{"name", row.move + ' ' + row.figure}, {"unit", unit_text(row.unit)}, {"values", values}});
  }
  return json;
}

}  // namespace hbx::movement
