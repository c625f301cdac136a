#include "traces/report/text_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "traces/format/events.hpp"
#include "traces/report/batch_summary.hpp"
#include "traces/report/scene.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

std::string source_of(const Trace& run) {
  return run.note("source").empty() ? "(no source given)" : printable(run.note("source"));
}

std::string signed_hex(double amount, const Field& field) {
  const std::string digits = field.floating() ? "" : hex_text(std::abs(amount), field);
  return digits.empty() ? "" : (amount < 0 ? "-" : "+") + digits;
}

class Report {
 public:
  Report(const TraceDiff& result, const Difference& first, const Style& style)
      : diff_(result),
        first_(first),
        style_(style),
        expected_(result.excerpt.expected),
        actual_(result.excerpt.actual),
        row_(first.frame - result.excerpt.base) {}

  std::string text() const {
    std::string text = headline(diff_, style_) + '\n' + values() + '\n' + neighbours() + '\n' + player() +
                       last_event() + later();
    for (const std::string& hint : diff_.hints)
      text += style_.marked("  hint:") + "  " + printable(hint) + '\n';
    return text;
  }

 private:
  using Channel = Comparison::Channel;

  std::string values() const {
    if (first_.channel == Difference::end_channel) {
      return tabulated({{"expected", first_.expected_end, source_of(expected_)},
                        {"actual", first_.actual_end, source_of(actual_)}},
                       "<<<", "  ");
    }
    const Field* field = diff_.game->field(first_.channel);
    const auto hex = [&](double figure) { return field == nullptr ? "" : hex_text(figure, *field); };
    const double gap = first_.actual - first_.expected;
    return tabulated({{"expected", first_.expected_text(field), hex(first_.expected), source_of(expected_)},
                      {"actual", first_.actual_text(field), hex(first_.actual), source_of(actual_)},
                      {"difference", (gap > 0 ? "+" : "") + rounded_text(gap, nullptr, 0),
                       field == nullptr ? "" : signed_hex(gap, *field),
                       field == nullptr ? "" : fmt::format("{}: {}", field->name, field->meaning)}},
                     "<>><", "  ");
  }

  bool differs(const Channel& channel, std::size_t row) const {
    return row < std::min(expected_.frames.rows(), actual_.frames.rows()) &&
           channel.differs(expected_.frames.at(row, channel.expected),
                           actual_.frames.at(row, channel.actual));
  }

  // The figure is rounded no further than tells it from `other`.
  std::string cell(const Frames& frames, std::size_t row, const std::string& channel, double other) const {
    const double figure = frames.figure(row, channel);
    if (row == frames.rows() && !frames.end.empty()) return "(" + frames.end + ")";
    return is_recorded(figure) ? rounded_text(figure, diff_.game->field(channel), other) : "";
  }

  // Gives a channel's two sides as a block of lines: the heading, then a line per row.
  std::vector<std::string> block(const Channel& channel, std::size_t from, std::size_t to,
                                 std::size_t& width) const {
    std::vector<std::pair<std::string, std::string>> cells{{channel.name, "actual"}};
    bool any_differs = false;
    for (std::size_t row = from; row < to; ++row) {
      const auto other = [&](const Trace& run) {
        return differs(channel, row) ? run.frames.figure(row, channel.name) : not_recorded;
      };
      const std::string ours = cell(expected_.frames, row, channel.name, other(actual_));
      const std::string theirs = cell(actual_.frames, row, channel.name, other(expected_));
      cells.emplace_back(ours, ours == theirs && !ours.empty() ? "=" : theirs);
      any_differs = any_differs || ours != theirs;
    }
    std::size_t left = 0;
    std::size_t right = 0;
    for (const auto& [ours, theirs] : cells) {
      left = std::max(left, ours.size());
      right = std::max(right, theirs.size());
    }
    width = left + (any_differs ? right + 1 : 0) + 3;
    std::vector<std::string> lines;
    for (std::size_t n = 0; n < cells.size(); ++n) {
      const std::string theirs = fmt::format("{:>{}}", cells[n].second, right);
      const bool marked = n > 0 && differs(channel, from + n - 1);
      lines.push_back(fmt::format(" | {:>{}}", cells[n].first, left) +
                      (any_differs ? " " + (marked ? style_.bad(theirs) : style_.faint(theirs)) : ""));
    }
    return lines;
  }

  // Channels that differ on the frame come first, then the other columns while there is room.
  std::string neighbours() const {
    const std::size_t from = row_ - std::min<std::size_t>(row_, 3);
    const std::size_t to =
        std::min(row_ + 3, std::max(expected_.setup.inputs.size(), actual_.setup.inputs.size()) + 1);
    std::vector<std::string> lines{"    frame input "};
    for (std::size_t row = from; row < to; ++row) {
      const auto& inputs = expected_.setup.inputs;
      lines.push_back(fmt::format("  {} {:>5} {:<6}", row == row_ ? ">" : " ", diff_.excerpt.base + row,
                                  row > 0 && row <= inputs.size() ? inputs[row - 1].text() : ""));
    }
    std::vector<Channel> channels = diff_.comparison.channels();
    std::ranges::stable_partition(channels, [&](const Channel& channel) { return differs(channel, row_); });
    std::size_t used = lines[0].size();
    for (const Channel& channel : channels) {
      const Field* field = diff_.game->field(channel.name);
      if (field != nullptr && field->shown != Field::Shown::always && !differs(channel, row_)) continue;
      std::size_t width = 0;
      const std::vector<std::string> side_by_side = block(channel, from, to, width);
      if (used + width > 100 && &channel != channels.data()) continue;
      used += width;
      for (std::size_t n = 0; n < lines.size(); ++n) lines[n] += side_by_side[n];
    }
    return joined(lines, "\n") + '\n';
  }

  std::string player() const {
    const std::optional<ModelFrame> model = diff_.model_frame();
    if (!model) return "";
    const Game& game = model->before.game();
    std::vector<std::string> state;
    for (const Field& field : game.fields) {
      const double figure = model->before.get(field);
      if (field.shown == Field::Shown::hidden && figure != 0)
        state.push_back(field.name + '=' + figure_text(figure, &field));
    }
    state.emplace_back("(before the frame; the rest 0)");
    std::vector<std::string> rules = model->rules;
    if (rules.empty()) rules.emplace_back("(none)");
    if (model->lent) rules.push_back(fmt::format("(in model {})", game.id));
    return close_up(model->after, style_) + '\n' + folded("  rules:", rules) + folded("  state:", state);
  }

  // An event that was told wrongly shows soon after it, so the last one is worth a look.
  std::string last_event() const {
    const auto& events = expected_.setup.events;
    const auto later = std::ranges::upper_bound(events, row_, {}, &Event::frame);
    if (later == events.begin()) return "";
    const std::size_t row = std::prev(later)->frame;
    std::string text = "  event: ";
    append_events(text, expected_.setup.events_on(row));
    return text + fmt::format(" (the last, on frame {})\n", diff_.excerpt.base + row);
  }

  std::string later() const {
    const Comparison& comparison = diff_.comparison;
    if (comparison.differing_frames <= 1) return "  later: no other frame differs\n";
    std::vector<std::string> names;
    for (const Channel& channel : comparison.channels()) {
      if (channel.differing_frames > 0) names.push_back(channel.name);
    }
    if (names.size() > 6) {
      names[5] = fmt::format("{} others", names.size() - 5);
      names.resize(6);
    }
    return fmt::format("  later: differences on {} up to frame {}, in {}\n",
                       counted(comparison.differing_frames - 1, "more frame"),
                       comparison.last_differing_frame, joined(names));
  }

  const TraceDiff& diff_;
  const Difference& first_;
  const Style& style_;
  const Trace& expected_;
  const Trace& actual_;
  std::size_t row_;
};

}  // namespace

std::string hex_text(double figure, const Field& field) {
  if (!std::isfinite(figure)) return "";
  if (field.storage == Field::Storage::f32) {
    return std::abs(figure) > field.highest
               ? ""
               : fmt::format("${:08X}", std::bit_cast<u32>(static_cast<float>(figure)));
  }
  const double raw = figure / field.step;
  if (field.floating() || raw != std::floor(raw) || std::abs(raw) > 0x1p32) return "";
  const int fraction_bits = -std::ilogb(field.step);
  const bool word = field.storage == Field::Storage::i16 || field.storage == Field::Storage::u16;
  const bool wide = field.storage == Field::Storage::i32 || field.storage == Field::Storage::u32;
  int bits = wide ? (fraction_bits + 23) / 8 * 8 : word ? 16 : 8;
  while (raw >= std::ldexp(1, bits) || raw < -std::ldexp(1, bits - 1)) bits += 8;
  const auto pattern =
      static_cast<std::uint64_t>(static_cast<std::int64_t>(raw)) & ((std::uint64_t{1} << bits) - 1);
  std::string text = fmt::format("${:0{}X}", pattern, bits / 4);
  if (fraction_bits > 0 && fraction_bits % 8 == 0 && fraction_bits < bits) {
    text.insert(text.size() - static_cast<std::size_t>(fraction_bits / 4), ".");
  }
  return text;
}

std::string verdict_text(const TraceDiff& result, const Style& style) {
  const Comparison& comparison = result.comparison;
  std::string text;
  if (const std::optional<Difference>& first = comparison.first) {
    const Field* field = result.game->field(first->channel);
    const std::optional<u32> record = result.first_record();
    text = fmt::format("{} at frame {} of {}{} in {}: expected {}, actual {}", style.bad("differs"),
                       first->frame, result.frames, record ? fmt::format(" (record {})", *record) : "",
                       style.bold(first->channel), first->expected_text(field), first->actual_text(field));
  } else if (result.match()) {
    const std::vector<std::string>& unpaired = comparison.unpaired();
    const std::size_t judged = comparison.frames_with_figures();
    text = fmt::format("{}, {}{} of {}{}", style.good("match"),
                       judged < result.frames ? with_commas(judged) + " of " : "",
                       counted(result.frames, "frame"), result.game->id,
                       unpaired.empty() ? "" : " (not compared: " + joined(unpaired) + ")");
    const std::string shares = Coverage(comparison).text();
    if (!shares.empty()) text += '\n' + shares.substr(0, shares.size() - 1);
  } else {
    text = style.marked("not judged") + ": " + printable(comparison.doubt());
  }
  for (const std::string& note : result.notes) text += "\n  note:  " + printable(note);
  return text;
}

std::string headline(const TraceDiff& result, const Style& style) {
  const std::string path = printable(result.path);
  return (result.match() ? path : style.bold(path)) + ": " + verdict_text(result, style);
}

std::string text_report(const TraceDiff& result, const Style& style) {
  const std::optional<Difference>& first = result.comparison.first;
  return first ? Report(result, *first, style).text() : headline(result, style) + '\n';
}

}  // namespace hbx
