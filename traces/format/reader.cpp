#include "traces/format/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/error.hpp"
#include "model/playback.hpp"
#include "traces/format/header.hpp"
#include "traces/format/limits.hpp"
#include "traces/format/rows.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

// A spreadsheet quotes a header line, splits it at its commas and pads it with empty cells. This undoes that.
std::string rejoined(std::string_view line, char delimiter) {
  if (line.starts_with('#') && delimiter == ',' && !line.ends_with(delimiter)) return std::string(line);
  const auto has = [&](char mark) { return line.find(mark) != std::string_view::npos; };
  if (line.starts_with('#') && std::ranges::none_of(std::string_view("\",;\t"), has))
    return std::string(line);
  std::vector<std::string> cells;
  split_cells(line, delimiter, cells);
  // `;` can be a tile, so an unquoted stage row keeps the semicolons that have a tile after them.
  const std::string key = lower_case(cells[0].substr(0, cells[0].find(':')));
  const bool stage_row = key.ends_with("row") || key.ends_with("row2") || key.ends_with("patch");
  if (line.starts_with('#') && !line.ends_with(delimiter) && stage_row) return std::string(line);
  while (cells.size() > 1 && cells.back().empty()) cells.pop_back();
  std::string whole = cells[0];
  for (std::size_t n = 1; n < cells.size(); ++n) {
    whole += (whole.ends_with(':') ? ' ' : stage_row ? delimiter : ',') + cells[n];
  }
  return whole;
}

std::optional<HeaderLine> header_line(std::size_t number, std::string_view raw, char delimiter) {
  std::string line = rejoined(raw, delimiter);
  const auto colon = line.find(':');
  if (!line.starts_with('#') || colon == std::string::npos) return std::nullopt;
  const std::string_view text = line;
  std::string key = lower_case(trimmed(text.substr(1, colon - 1)));
  // A level's rows are long, so the value keeps the line's own memory.
  line = trimmed(text.substr(colon + 1));
  return HeaderLine{number, std::move(key), std::move(line)};
}

class TextReader final : public TraceReader {
 public:
  explicit TextReader(Lines lines) : lines_(std::move(lines)) {
    const Table table = read_header();
    rows_.emplace(lines_, table, header_);
    read_start();
  }

  const Trace& head() const override { return header_.trace; }

  bool read(Trace& into, std::size_t rows) override {
    // Most traces are no longer than this.
    into.frames.figures.reserve(1024 * into.frames.channels.size());
    into.setup.inputs.reserve(1024);
    if (rows_->read(into, rows)) return true;
    into.frames.end = std::exchange(header_.end, {});
    if (!into.frames.end.empty()) into.setup.inputs.push_back(header_.end_input);
    return false;
  }

 private:
  // Lines above the table that are not header lines are titles, and are passed over.
  Table read_header() {
    std::vector<std::pair<std::size_t, std::string>> comments;
    std::size_t bytes = 0;
    while (const auto raw = lines_.next()) {
      bytes += raw->size();
      if (bytes > limits::header_bytes || lines_.number() > limits::header_lines) {
        lines_.fail(fmt::format("the header is past the limit of {} bytes and {} lines", limits::header_bytes,
                                limits::header_lines));
      }
      if (raw->find('\0') != std::string_view::npos)
        lines_.fail(fmt::format("this is not a trace: {}", not_text));
      const std::string_view line = trimmed(*raw);
      if (line.starts_with('#') || line.starts_with("\"#")) {
        comments.emplace_back(lines_.number(), line);
      } else if (const std::optional<Table> table = table_of(*raw)) {
        const std::vector<HeaderLine> header = header_lines(comments, table->delimiter);
        if (table->columns.size() == 2 && std::ranges::count(header, "game", &HeaderLine::key) == 0) {
          lines_.fail(
              "this is an input script, with no game, stage or figures: play it with 'hbx replay STAGE "
              "--inputs FILE', or make a case of it with 'hbx import FILE --game GAME'");
        }
        header_ = parse_header(header, lines_);
        return *table;
      }
    }
    if (lines_.number() == 0) lines_.fail("the file is empty");
    header_lines(comments, ',');
    lines_.fail("the file ends with no table: no line names the columns 'frame' and 'input'");
  }

  std::vector<HeaderLine> header_lines(const std::vector<std::pair<std::size_t, std::string>>& comments,
                                       char delimiter) const {
    std::vector<HeaderLine> lines;
    bool versioned = false;
    for (const auto& [number, text] : comments) {
      std::optional<HeaderLine> line = header_line(number, text, delimiter);
      if (!line) continue;
      if (line->key == "hbx-trace") {
        check_version(*line, lines_);
        versioned = true;
      }
      lines.push_back(std::move(*line));
    }
    if (!versioned)
      lines_.fail_at(1,
                     "this is not an hbx trace: it has no '# hbx-trace: 1' line. A bare log is compared with "
                     "'hbx diff LOG --with TRACE', or with a model by 'hbx diff LOG --stage CASE'");
    return lines;
  }

  // Row 0 is laid over the game's rest, and the `state` line over that. Only what differs from rest is kept.
  void read_start() {
    Trace& trace = header_.trace;
    Case& setup = trace.setup;
    trace.frames.channels = rows_->channels();
    if (!rows_->read(trace, 1)) lines_.fail("the table has no row 0");
    AnyState state;
    setup.game->model->rest(state, setup.player, setup.stage);
    for (std::size_t channel = 0; channel < trace.frames.channels.size(); ++channel) {
      const Field* field = setup.game->field(trace.frames.channels[channel]);
      const double figure = trace.frames.at(0, channel);
      if (field == nullptr || !field->settable || std::isnan(figure) || setup.get(field->name)) continue;
      if (figure == field->get(state) && field->name != "x" && field->name != "y") continue;
      try {
        field->set(state, figure);
      } catch (const Error& error) {
        lines_.fail(error.what());
      }
      setup.set(field->name, figure);
    }
    for (const char* name : {"x", "y"}) {
      if (!setup.get(name) && setup.game->field(name)->settable) {
        lines_.fail(fmt::format("row 0 gives no {}, so the start is unknown", name));
      }
    }
  }

  Lines lines_;
  Header header_;
  std::optional<Rows> rows_;
};

class MemoryReader final : public TraceReader {
 public:
  explicit MemoryReader(Trace trace) : whole_(std::move(trace)), head_(whole_) {
    head_.setup.keep_frames(0);
    head_.frames.keep_rows(1);
    head_.frames.end.clear();
  }

  const Trace& head() const override { return head_; }

  bool read(Trace& into, std::size_t rows) override {
    const Frames& frames = whole_.frames;
    std::vector<double>& figures = into.frames.figures;
    for (; rows > 0 && next_ < whole_.written_rows(); --rows, ++next_) {
      if (next_ < frames.rows()) {
        figures.insert(figures.end(), frames.row(next_).begin(), frames.row(next_).end());
      } else {
        figures.insert(figures.end(), frames.channels.size(), not_recorded);
      }
      into.setup.inputs.push_back(whole_.setup.inputs.at(next_ - 1));
      if (!frames.records.empty())
        into.frames.records.push_back(next_ < frames.records.size() ? frames.records[next_] : 0);
      for (const Event& event : whole_.setup.events_on(next_)) {
        into.setup.events.emplace_back(event).frame = into.setup.inputs.size();
      }
    }
    if (rows == 0) return true;
    into.frames.end = std::exchange(whole_.frames.end, {});
    if (!into.frames.end.empty()) into.setup.inputs.push_back(whole_.setup.inputs.at(next_ - 1));
    return false;
  }

 private:
  Trace whole_;
  Trace head_;
  std::size_t next_ = 1;
};

}  // namespace

Trace TraceReader::read_all() {
  Trace trace = head();
  read(trace, std::numeric_limits<std::size_t>::max());
  return trace;
}

std::unique_ptr<TraceReader> open_trace(Lines lines) {
  return std::make_unique<TextReader>(std::move(lines));
}

std::unique_ptr<TraceReader> open_trace(Trace trace) {
  return std::make_unique<MemoryReader>(std::move(trace));
}

Trace read_trace(const std::string& path) { return open_trace(Lines(path))->read_all(); }

Trace parse_trace(std::string_view bytes) {
  return open_trace(Lines("trace", open_buffer(bytes)))->read_all();
}

}  // namespace hbx
