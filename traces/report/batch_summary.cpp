#include "traces/report/batch_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hbx {
namespace {

// It is rounded down, so that only the whole is 100%.
std::string share_text(std::size_t part, std::size_t whole) {
  const double permille =
      whole == 0 ? 0 : std::floor(1000 * static_cast<double>(part) / static_cast<double>(whole));
  return fmt::format("{}%", permille / 10);
}

std::string listed(std::string_view label, std::vector<std::string> items) {
  for (std::size_t n = 0; n + 1 < items.size(); ++n) items[n] += ',';
  return items.empty() ? "" : folded(label, items);
}

}  // namespace

void Coverage::add(const Comparison& comparison) {
  for (const Comparison::Channel& channel : comparison.channels()) {
    auto share = std::ranges::find(shares_, channel.name, &Share::channel);
    if (share == shares_.end()) share = shares_.insert(share, {channel.name});
    share->frames += comparison.frames();
    share->compared += comparison.compared(channel);
    share->gaps += channel.gaps;
  }
  for (const auto& [name, count] : comparison.events()) events_[name] += count;
}

std::string Coverage::text() const {
  const auto whole = [](const Share& share) { return share.compared == share.frames; };
  if (events_.empty() && std::ranges::all_of(shares_, whole)) return "";
  std::vector<std::string> shares;
  std::vector<std::string> gaps;
  for (const Share& share : shares_) {
    shares.push_back(share.channel + ' ' + share_text(share.compared, share.frames));
    if (share.gaps > 0) gaps.push_back(share.channel + " on " + counted(share.gaps, "frame"));
  }
  std::vector<std::string> events;
  events.reserve(events_.size());
  for (const auto& [name, count] : events_) events.push_back(fmt::format("{} {}", name, with_commas(count)));
  return listed("  compared:", shares) + listed("  gaps:", gaps) + listed("  events:", events);
}

void BatchSummary::add(const Comparison& comparison, std::size_t frames) {
  switch (comparison.verdict()) {
    case Verdict::same:
      ++same_;
      same_frames_ += comparison.frames_with_figures();
      break;
    case Verdict::different:
      steps_.push_back(comparison.frames_in_step());
      different_frames_ += frames;
      break;
    case Verdict::not_judged: ++not_judged_; return;
  }
  coverage_.add(comparison);
}

Verdict BatchSummary::verdict() const {
  if (not_judged_ + in_trouble > 0 || same_ + different() == 0) return Verdict::not_judged;
  return different() > 0 ? Verdict::different : Verdict::same;
}

std::string BatchSummary::counts(const Style& style) const {
  std::string text =
      fmt::format("{}: {} ({}), {}", counted(traces(), "trace"), style.good(with_commas(same_) + " match"),
                  counted(same_frames_, "frame"),
                  different() == 0 ? "0 differ" : style.bad(with_commas(different()) + " differ"));
  if (not_judged_ > 0) text += ", " + style.bad(with_commas(not_judged_) + " not judged");
  if (in_trouble > 0) text += ", " + style.bad(with_commas(in_trouble) + " in trouble");
  if (skipped > 0) text += ", " + style.marked(with_commas(skipped) + " skipped");
  return left_out == 0 ? text : text + "; " + counted(left_out, "other file") + " left out";
}

std::string BatchSummary::text(const Style& style) const {
  std::string text = counts(style) + '\n';
  if (!steps_.empty()) {
    std::vector<std::size_t> steps = steps_;
    std::ranges::sort(steps);
    const std::size_t in_step = std::reduce(steps.begin(), steps.end(), same_frames_);
    const std::size_t frames = same_frames_ + different_frames_;
    text += fmt::format(
        "  in step: {} of {} ({}); those that differ last from {} to {}, and {} at the median\n",
        with_commas(in_step), counted(frames, "frame"), share_text(in_step, frames),
        with_commas(steps.front()), counted(steps.back(), "frame"), with_commas(steps[steps.size() / 2]));
  }
  return text + coverage_.text();
}

}  // namespace hbx
