#include "traces/sources/exec_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/playback.hpp"
#include "model/registry.hpp"
#include "traces/format/events.hpp"
#include "traces/format/header.hpp"
#include "traces/support/program.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr std::string_view greeting = "hbx-engine 1";
constexpr int most_opening_lines = 1000;

// An engine may be of a sibling game, whose fields are not quite the same.
bool is_field_in_family(const Game& game, std::string_view name) {
  return std::ranges::any_of(all_games(), [&](const Game& sibling) {
    return sibling.geometry == game.geometry && sibling.field(name) != nullptr;
  });
}

// The stage goes in the words of a trace's header.
std::string request_for(const Case& setup) {
  const Game& game = *setup.game;
  std::string text = "case " + game.id + '\n';
  if (!game.players.empty())
    text += fmt::format("player {}\n", game.players.at(static_cast<std::size_t>(setup.player)));
  for (const auto& [key, value] : stage_lines(setup.stage, game)) text += fmt::format("{} {}\n", key, value);
  const Playback start(setup);
  text += fmt::format("start {} {}", figure_text(start.x(), &game.fields[0]),
                      figure_text(start.y(), &game.fields[1]));
  for (const auto& [field, figure] : setup.start) {
    if (field->name != "x" && field->name != "y")
      text += fmt::format(" {}={}", field->name, figure_text(figure, field));
  }
  text += '\n';
  for (std::size_t frame = 1; frame <= setup.inputs.size(); ++frame) {
    const Pad pad = setup.inputs[frame - 1];
    text += "input " + (pad.bits == 0 ? "-" : pad.text());
    if (const auto events = setup.events_on(frame); !events.empty()) append_events(text += ' ', events);
    text += '\n';
  }
  return text + "end\n";
}

class EngineSource final : public Source {
 public:
  EngineSource(std::string command, const Game& game, Seconds patience)
      : command_(std::move(command)), patience_(patience), info_{.game = &game, .frame_cost = 300} {
    start();
  }

  const SourceInfo& info() const override { return info_; }
  void refresh() override { program_.reset(); }

 private:
  [[noreturn]] void fail(const std::string& what) {
    const std::string last_words = program_->last_words();
    program_.reset();
    throw Error(fmt::format("the engine '{}' {}{}{}", command_, what,
                            last_words.empty() ? "" : ". Its last lines of standard error:", last_words));
  }

  std::string next_line(std::string_view due) {
    std::optional<std::string> line = program_->line(patience_);
    if (line) return std::move(*line);
    const std::string fate = program_->finish();
    fail(fate == "hung" ? fmt::format("was silent for {} s where {} was due (does it flush its output?)",
                                      patience_.count(), due)
                        : fmt::format("{} where {} was due", fate, due));
  }

  // A runtime may print a banner before the engine's own code runs, so other lines are skipped.
  void await_greeting() {
    std::string due = "its greeting";
    for (int lines = 0; lines < most_opening_lines; ++lines) {
      const std::string line(trimmed(next_line(due)));
      if (line.ends_with(greeting)) return;
      if (line.starts_with("hbx-engine"))
        fail(fmt::format("printed {} where '{}' was due", in_quotes(line), greeting));
      if (!line.empty()) due = fmt::format("its greeting, '{}', after {},", greeting, in_quotes(line));
    }
    fail(fmt::format("printed {} lines where {} was due", most_opening_lines, due));
  }

  void start() {
    program_ = std::make_unique<Program>(command_);
    await_greeting();
    std::string name = "exec " + command_;
    std::vector<std::string> abilities;
    for (int lines = 0;; ++lines) {
      const std::string line = lower_case(trimmed(last_line_ = next_line("'ready'")));
      const auto words = words_of(line, " \t,");
      if (line == "ready") break;
      if (words.size() < 2 || lines == most_opening_lines)
        fail("printed " + in_quotes(last_line_) + " where 'ready' was due");
      if (words[0] == "name") name = trimmed(trimmed(last_line_).substr(words[0].size()));
      if (words[0] == "columns") columns_.assign(words.begin() + 1, words.end());
      if (words[0] == "can") abilities.insert(abilities.end(), words.begin() + 1, words.end());
    }
    info_.name = printable(name);
    // Whatever it calls itself, an engine is never one of hbx's models.
    info_.provenance =
        implied_provenance(info_.name) == Provenance::recording ? Provenance::recording : Provenance::engine;
    const auto can = [&](std::string_view ability) { return std::ranges::count(abilities, ability) > 0; };
    info_.injects = can("state");
    info_.passes_opposing = can("opposing");
    info_.plays_terrain = can("terrain");
    info_.plays_events = can("events");
    info_.plays_objects = can("objects");
    check_columns();
  }

  void check_columns() {
    const Game& game = *info_.game;
    if (columns_.empty()) fail("named no columns: print 'columns x y' before 'ready'");
    float32_.clear();
    for (const std::string& name : columns_) {
      if (!is_field_in_family(game, name)) {
        fail(fmt::format("named the column {}, which {} does not have ('hbx games {}' lists its fields)",
                         in_quotes(name), game.id, game.id));
      }
      if (std::ranges::count(columns_, name) > 1) fail("named the column " + in_quotes(name) + " twice");
      const Field* field = game.field(name);
      float32_.push_back(field != nullptr && field->storage == Field::Storage::f32);
    }
  }

  void add_row(const std::vector<std::string_view>& words, Frames& frames) {
    for (std::size_t n = 0; n < words.size(); ++n) {
      const auto figure = parse_figure(words[n]);
      if (!figure || words.size() != columns_.size()) break;
      frames.figures.push_back(float32_[n] ? to_float32(*figure) : *figure);
      if (n + 1 == words.size()) return;
    }
    fail(fmt::format("printed {} where the {} numbers of frame {} were due", in_quotes(last_line_),
                     columns_.size(), frames.rows()));
  }

  Frames run(const Case& setup, Detail /*detail*/) override {
    if (!program_) start();
    for (const Setting& setting : setup.start) {
      if (info_.injects || setting.field->shown != Field::Shown::hidden) continue;
      throw Error(fmt::format("the case sets {}, but the engine '{}' did not say 'can state'",
                              setting.field->name, command_));
    }
    program_->send(request_for(setup));
    Frames frames{columns_};
    const std::size_t rows = setup.inputs.size() + 1;
    for (;;) {
      const auto words = words_of(last_line_ = next_line(frames.rows() < rows ? "a row" : "'end'"), " \t,");
      if (!words.empty() && words[0] == "end") {
        if (words.size() > 2) fail("printed " + in_quotes(last_line_) + ", but a reason is one word");
        if (words.size() > 1) frames.end = printable(lower_case(words[1]));
        break;
      }
      if (frames.rows() == rows) fail("printed " + in_quotes(last_line_) + " where 'end' was due");
      add_row(words, frames);
    }
    if (frames.rows() == 0 || frames.end.empty() != (frames.rows() == rows)) {
      fail(fmt::format("printed {} after {} of {} rows", in_quotes(last_line_), frames.rows(), rows));
    }
    return frames;
  }

  std::string command_;
  Seconds patience_;
  SourceInfo info_;
  std::unique_ptr<Program> program_;
  std::vector<std::string> columns_;
  std::vector<bool> float32_;
  std::string last_line_;
};

}  // namespace

std::unique_ptr<Source> open_engine(const std::string& command, const Game& game,
                                    const SourceOptions& options) {
  if (trimmed(command).empty()) throw Error("exec: needs a command, as in exec:./my-engine");
  return std::make_unique<EngineSource>(command, game, Seconds(options.timeout));
}

}  // namespace hbx
