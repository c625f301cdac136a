#include "traces/sources/server.hpp"

#include <fmt/format.h>

#include <istream>
#include <optional>
#include <ostream>

#include "model/error.hpp"
#include "model/playback.hpp"
#include "traces/format/events.hpp"
#include "traces/format/header.hpp"
#include "traces/format/limits.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

class Server {
 public:
  Server(const Game& game, std::ostream& out) : game_(game), out_(out) {}

  void greet() {
    out_ << "hbx-engine 1\nname model " << game_.id << "\ncolumns";
    for (const Field& field : game_.fields) out_ << ' ' << field.name;
    out_ << "\ncan state terrain objects opposing events\nready\n" << std::flush;
  }

  void take(std::size_t number, std::string_view line) {
    const std::string key(line.substr(0, line.find(' ')));
    const std::string_view value = trimmed(line.substr(key.size()));
    if (key == "case") {
      header_ = {{number, "game", std::string(value)}};
      player_.reset();
    } else if (key == "start") {
      start(number, value);
    } else if (key != "input" && key != "end") {
      if (header_.size() == limits::header_lines) place_.fail_at(number, "the stage has too many lines");
      header_.push_back({number, key, std::string(value)});
    } else if (!player_) {
      place_.fail_at(number, fmt::format("'{}' comes before 'start'", key));
    } else if (key == "end") {
      out_ << "end" << (player_->end().empty() ? "" : " ") << player_->end() << '\n' << std::flush;
    } else if (player_->end().empty()) {
      step(*player_, value);
    }
  }

 private:
  void step(Playback& player, std::string_view text) {
    const std::string_view buttons = text.substr(0, text.find(' '));
    std::vector<Event> events;
    parse_events(text.substr(buttons.size()), 0, game_, player.stage(), events);
    player.step(buttons == "-" ? Pad{} : parse_buttons(buttons, game_));
    player.apply(events);
    print_row(player);
  }

  void start(std::size_t number, std::string_view text) {
    const auto words = words_of(text);
    if (words.size() < 2) place_.fail_at(number, "'start' needs x and y");
    for (std::size_t n = 0; n < words.size(); ++n) {
      if (n < 2 && !game_.fields[n].settable) continue;
      header_.push_back({number, "state", (n < 2 ? game_.fields[n].name + '=' : "") + std::string(words[n])});
    }
    print_row(player_.emplace(parse_header(header_, place_).trace.setup.for_game(game_)));
  }

  void print_row(const Playback& player) {
    if (!player.end().empty()) return;
    std::string row;
    for (const Field& field : game_.fields) {
      append_figure(row, player.get(field), &field);
      row += ' ';
    }
    row.back() = '\n';
    out_ << row;
  }

  const Game& game_;
  std::ostream& out_;
  const Lines place_{"standard input", open_buffer("")};  // only names the input in messages
  std::vector<HeaderLine> header_;
  std::optional<Playback> player_;
};

}  // namespace

void serve(const Game& game, std::istream& in, std::ostream& out) {
  Server server(game, out);
  server.greet();
  std::size_t number = 0;
  for (std::string line; std::getline(in, line);) {
    ++number;
    if (line.ends_with('\r')) line.pop_back();
    if (!trimmed(line).empty()) server.take(number, trimmed(line));
  }
}

}  // namespace hbx
