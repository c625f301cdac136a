#include "traces/format/log_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "model/error.hpp"
#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

using Columns = std::vector<std::string>;
using Channel = LogLayout::Channel;
using Dialect = LogLayout::Dialect;
using Term = LogLayout::Term;

bool has(const Columns& columns, const std::string& name) { return std::ranges::count(columns, name) > 0; }

// Gives what the names of the player's columns begin with, if these are the columns of OpenGGF's physics.csv.
std::optional<std::string> openggf_prefix(const Columns& columns) {
  for (const std::string prefix : {"", "sonic_", "player_"}) {
    if (has(columns, prefix + "x_sub") && has(columns, prefix + "g_speed") &&
        has(columns, prefix + "ground_mode"))
      return prefix;
  }
  return std::nullopt;
}

LogOptions openggf_options(const Columns& columns, const std::string& prefix) {
  LogOptions options{.hex = {"all"}, .frame_offset = "1"};  // its row 0 has already had an input
  for (const char* axis : {"x", "y"}) {
    options.columns.push_back(fmt::format("{1}={0}{1}+{0}{1}_sub", prefix, axis));
    options.scales.push_back(fmt::format("{}{}_sub=1/65536", prefix, axis));
  }
  for (const auto& [channel, axis] : {std::pair{"vx", 'x'}, {"vy", 'y'}, {"gv", 'g'}}) {
    options.columns.push_back(fmt::format("{}={}{}_speed", channel, prefix, axis));
    options.scales.push_back(fmt::format("{}=1/256", channel));
    options.signed_bits.push_back(fmt::format("{}=16", channel));
  }
  for (const char* name : {"air", "angle", "rolling"}) {
    if (has(columns, prefix + name)) options.columns.push_back(fmt::format("{1}={0}{1}", prefix, name));
  }
  if (has(columns, "gameplay_frame_counter")) options.lag_counter = "gameplay_frame_counter";
  if (has(columns, "lag_counter")) options.lag_count = "lag_counter";
  return options;
}

struct Entry {
  std::string name;
  std::string value;
};

Entry entry_of(std::string_view option, std::string_view text, std::string_view example) {
  const auto equals = text.find('=');
  if (equals == std::string_view::npos || equals == 0 || equals + 1 == text.size())
    throw Error(fmt::format("{0} {1}: write it as in {0} {2}", option, in_quotes(text), example));
  return {lower_case(trimmed(text.substr(0, equals))), lower_case(trimmed(text.substr(equals + 1)))};
}

class Builder {
 public:
  explicit Builder(const Columns& columns) : columns_(columns) {}

  void map_celeste_tas() {
    map({.columns = {"frame=frames", "input=inputs"}});
    const auto add = [&](const std::string& prefix, const char* name, Term::Part part) {
      const std::size_t place = column("", name);
      layout_.channels.push_back({prefix + 'x', {{.column = place, .axis = Term::Axis::x, .part = part}}});
      layout_.channels.push_back({prefix + 'y', {{.column = place, .axis = Term::Axis::y, .part = part}}});
    };
    add("", "position", Term::Part::pixel);
    add("v", "speed", Term::Part::all);
    add("r", "position", Term::Part::remainder);
  }

  void map(const LogOptions& options) {
    Columns mapped;
    for (const std::string& text : options.columns) {
      const auto [name, sum] = entry_of("--columns", text, "x=pos_x");
      if (has(mapped, name)) throw Error(fmt::format("--columns gives {} twice", in_quotes(name)));
      if (!place_of(sum) && has(columns_, name) && sum.find('+') == std::string::npos) {
        throw Error(
            fmt::format("--columns: the log has no column {}. The channel comes first: did you mean {}={}?",
                        in_quotes(sum), printable(sum), printable(name)));
      }
      mapped.push_back(name);
      Channel channel{printable(name), {}};
      for (const std::string_view part : words_of(sum, has(columns_, sum) ? "" : "+"))
        channel.terms.push_back({column("--columns", std::string(trimmed(part)))});
      if (channel.terms.empty()) throw Error(fmt::format("--columns gives {} no column", in_quotes(name)));
      const auto old = std::ranges::find(layout_.channels, channel.name, &Channel::name);
      if (old != layout_.channels.end()) {
        // A cell that holds a pair can be read only as its dialect has it.
        if (old->terms[0].axis != Term::Axis::none && old->terms[0].column == channel.terms[0].column)
          continue;
        layout_.channels.erase(old);
      }
      layout_.channels.push_back(std::move(channel));
    }
  }

  // A column that no mapping uses or replaces is the channel of its own name.
  void keep_others(bool figures_too) {
    for (std::size_t place = 0; place < columns_.size(); ++place) {
      const std::string name = printable(columns_[place]);
      const bool taken = std::ranges::any_of(layout_.channels, [&](const Channel& channel) {
        return channel.name == name || std::ranges::count(channel.terms, place, &Term::column) > 0;
      });
      if (name.empty() || taken || !(figures_too || name == "frame" || name == "input")) continue;
      layout_.channels.push_back({name, {{column("", columns_[place])}}});
    }
    std::ranges::stable_sort(layout_.channels, {},
                             [](const Channel& channel) { return channel.terms[0].column; });
  }

  void convert(const LogOptions& options) {
    const auto lag_column = [&](std::string_view option, const std::string& name, std::optional<Term>& into) {
      if (!name.empty()) into = Term{column(option, lower_case(trimmed(name)))};
    };
    lag_column("--lag-counter", options.lag_counter, layout_.lag_counter);
    lag_column("--lag-flag", options.lag_flag, layout_.lag_flag);
    lag_column("--lag-count", options.lag_count, layout_.lag_count);
    for (const std::string& name : options.hex) {
      for (Term* term : terms("--hex", lower_case(trimmed(name)))) term->hex = true;
    }
    for (const std::string& text : options.signed_bits) {
      const auto [name, value] = entry_of("--signed", text, "vx=16");
      const int bits = parse_integer(value).value_or(0);
      if (bits < 2 || bits > 32) throw Error("--signed gives a width from 2 to 32 bits, as in vx=16");
      for (Term* term : terms("--signed", name)) term->signed_bits = bits;
    }
    for (const std::string& text : options.scales) scale(entry_of("--scale", text, "vx=1/256"));
    for (const std::string& text : options.offsets) {
      const auto [name, value] = entry_of("--offset", text, "y=-16");
      const auto channel = std::ranges::find(layout_.channels, name, &Channel::name);
      if (channel == layout_.channels.end())
        throw Error("--offset: the log has no channel " + in_quotes(name));
      if (!parse_number(value)) throw Error("--offset: " + in_quotes(value) + " is not a number");
      channel->offset = parse_number(value).value_or(0);
    }
    if (!options.frame_offset.empty()) {
      const auto offset = parse_number(options.frame_offset);
      if (!offset || *offset != std::floor(*offset) || std::abs(*offset) > 1e9)
        throw Error("--frame-offset is a whole number of frames");
      layout_.frame_offset += static_cast<int>(*offset);
    }
  }

  LogLayout finish(Dialect dialect) && {
    layout_.dialect = dialect;
    for (const Channel& channel : layout_.channels) {
      if (channel.name == "frame") layout_.frame = channel;
      if (channel.name == "input") layout_.input = channel.terms[0].column;
    }
    // Two runs lag on different frames, so the columns that tell of it are not compared.
    std::erase_if(layout_.channels, [&](const Channel& channel) {
      const auto tells_lag = [&](const Term* term) { return term->column == channel.terms[0].column; };
      return channel.name == "frame" || channel.name == "input" ||
             std::ranges::any_of(lag_terms(), tells_lag);
    });
    return std::move(layout_);
  }

 private:
  std::optional<std::size_t> place_of(const std::string& name) const {
    if (has(columns_, name)) return std::ranges::find(columns_, name) - columns_.begin();
    const int place = parse_integer(name).value_or(0);
    if (place < 1 || place > std::ssize(columns_)) return std::nullopt;
    return place - 1;
  }

  std::size_t column(std::string_view option, const std::string& name) const {
    if (std::ranges::count(columns_, name) > 1)
      throw Error(fmt::format("two columns are named {}: rename one", in_quotes(name)));
    if (const auto place = place_of(name)) return *place;
    throw Error(fmt::format("{}: the log has no column {}; it has {}", option, in_quotes(name),
                            printable(joined(columns_))));
  }

  std::vector<Term*> lag_terms() {
    std::vector<Term*> found;
    for (std::optional<Term>* term : {&layout_.lag_counter, &layout_.lag_flag, &layout_.lag_count}) {
      if (term->has_value()) found.push_back(&term->value());
    }
    return found;
  }

  // A column's own name goes before a channel's, so that in x=x+x_sub each part can be named.
  std::vector<Term*> terms(std::string_view option, const std::string& name) {
    std::vector<Term*> of_column;
    std::vector<Term*> of_channel;
    const bool all = name == "all" && option == "--hex";
    const auto consider = [&](Term& term, std::string_view channel) {
      if (place_of(name) == term.column) of_column.push_back(&term);
      if (channel == name || all) of_channel.push_back(&term);
    };
    for (Channel& channel : layout_.channels) {
      for (Term& term : channel.terms) consider(term, channel.name);
    }
    for (Term* term : lag_terms()) consider(*term, "");
    if (of_column.empty() && of_channel.empty() && !all) column(option, name);
    return of_column.empty() ? of_channel : of_column;
  }

  void scale(const Entry& entry) {
    const auto slash = entry.value.find('/');
    const double times = parse_number(entry.value.substr(0, slash)).value_or(0);
    const double over =
        slash == std::string::npos ? 1 : parse_number(entry.value.substr(slash + 1)).value_or(0);
    if (times == 0 || over == 0)
      throw Error("--scale: " + in_quotes(entry.value) + " is no factor: write 60, -1 or 1/256");
    for (Term* term : terms("--scale", entry.name)) {
      term->times = times;
      term->over = over;
    }
  }

  const Columns& columns_;
  LogLayout layout_;
};

}  // namespace

std::vector<std::string> LogOptions::columns_named() const {
  std::vector<std::string> names;
  for (const std::string& text : columns) {
    for (const std::string_view word : words_of(text, "=+")) names.push_back(lower_case(trimmed(word)));
  }
  return names;
}

Dialect dialect_of(const Columns& columns) {
  if (openggf_prefix(columns)) return Dialect::openggf;
  const Columns game_info{"line", "inputs", "frames", "time", "position", "speed", "state"};
  return std::ranges::mismatch(game_info, columns).in1 == game_info.end() ? Dialect::celeste_tas
                                                                          : Dialect::plain;
}

LogLayout layout_of(const Columns& columns, const LogOptions& options) {
  const Dialect dialect = dialect_of(columns);
  const auto prefix = openggf_prefix(columns);
  LogOptions preset = prefix ? openggf_options(columns, *prefix) : LogOptions{};
  const Columns lag_options{options.lag_counter, options.lag_flag, options.lag_count};
  const auto lag_options_given = std::ranges::count_if(lag_options, std::not_fn(&std::string::empty));
  if (lag_options_given > 1) throw Error("give only one of --lag-counter, --lag-flag and --lag-count");
  if (lag_options_given == 1) preset.lag_counter = preset.lag_count = "";
  Builder builder(columns);
  if (dialect == Dialect::celeste_tas) builder.map_celeste_tas();
  builder.map(preset);
  builder.map(options);
  builder.keep_others(dialect == Dialect::plain);
  builder.convert(preset);
  builder.convert(options);
  return std::move(builder).finish(dialect);
}

}  // namespace hbx
