#include "traces/report/score_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "traces/report/moves_report.hpp"

namespace hbx::movement {
namespace {

constexpr std::size_t most_move_lines = 30;
constexpr std::size_t most_rule_lines = 10;

// A figure is cut to the fewest decimals that still tell it from the other one.
std::string short_value(Unit unit, std::optional<double> value, std::optional<double> other) {
  if (!value) return value_text(unit, value);
  double steps = unit == Unit::speed ? 10'000 : std::abs(*value) < 10 ? 100 : 10;
  while (other && std::round(*value * steps) == std::round(*other * steps) && *value != *other) steps *= 10;
  return value_text(unit, std::round(*value * steps) / steps + 0.0);
}

std::string rate_text(double change, bool with_verb) {
  if (change == 0) return "holds";
  return fmt::format("{}{:.5g}", !with_verb ? "" : change > 0 ? "gains " : "loses ", std::abs(change));
}

// A move that is the same by its figures may still take another path.
std::string paths_text(const Score& score) {
  std::vector<const MoveScore*> moves;
  for (const MoveScore& move : score.moves) {
    if (move.error > 0) moves.push_back(&move);
  }
  std::ranges::stable_sort(moves, std::greater(), &MoveScore::error);
  moves.resize(std::min<std::size_t>(moves.size(), 4));
  std::vector<std::string> parts;
  parts.reserve(moves.size());
  for (const MoveScore* move : moves)
    parts.push_back(fmt::format("{} {}", move->name, error_text(move->error)));
  return parts.empty() ? "" : "  farthest apart: " + joined(parts) + '\n';
}

std::string moves_section(const Score& score, const Style& style) {
  std::size_t figures = 0;
  std::size_t differing = 0;
  std::vector<std::vector<std::string>> lines;
  for (const MoveScore& move : score.moves) {
    std::vector<std::string> parts;
    for (const FigurePair& figure : move.figures) {
      if (figure.gap() > 0) parts.push_back(difference_text(figure));
    }
    figures += move.figures.size();
    differing += parts.size();
    constexpr std::size_t line_width = 88;
    for (std::size_t n = 0; n < parts.size(); ++n) {
      if (n == 0 || lines.back()[1].size() + parts[n].size() > line_width) {
        lines.push_back({n == 0 ? move.name : "", parts[n]});
      } else {
        lines.back()[1] += "; " + parts[n];
      }
    }
  }
  if (lines.size() > most_move_lines) {
    lines.resize(most_move_lines);
    lines.push_back({"...", "--json and --html have the rest"});
  }
  return fmt::format("{} {} of {} figures differ\n{}", style.bold("moves:"), differing, figures,
                     tabulated(lines, "<<", "  "));
}

std::string rules_section(const Score& score, const Style& style) {
  const std::vector<RuleChange> changes = changes_to_show(score);
  std::string text =
      fmt::format("{} {}\n", style.bold("rules:"),
                  changes.empty() ? "no rate differs" : counted(changes.size(), "rate") + " to change");
  for (std::size_t n = 0; n < std::min(changes.size(), most_rule_lines); ++n) {
    const std::string detail = fmt::format("({}; {})", changes[n].when,
                                           counted(static_cast<std::size_t>(changes[n].frames), "frame"));
    text += fmt::format("  {} {}\n", change_text(changes[n]), style.faint(detail));
  }
  return changes.size() > most_rule_lines ? text + "  ... --json and --html have the rest\n" : text;
}

}  // namespace

std::string error_text(double error) {
  constexpr double float_noise = 1e-6;
  if (error > 0 && error < float_noise) return "under 0.000001 px";
  const int decimals = error == 0 ? 0 : std::max(0, 2 - static_cast<int>(std::floor(std::log10(error))));
  return fmt::format("{:.{}f} px", error, decimals);
}

std::string difference_text(const FigurePair& figure) {
  const bool bare = !figure.expected || figure.unit == Unit::yes_or_no || figure.name.starts_with("frames");
  return fmt::format("{}{} {}{}{}, yours {}", figure.name, figure.unit == Unit::yes_or_no ? ":" : "",
                     short_value(figure.unit, figure.expected, figure.actual), bare ? "" : " ",
                     bare ? "" : unit_text(figure.unit),
                     short_value(figure.unit, figure.actual, figure.expected));
}

std::string change_text(const RuleChange& change) {
  const std::string_view pace = change.expected == 0 ? "" : change.lasting ? " a frame" : " at once";
  return fmt::format("{}: {} {}{}, yours {}", change.rule, change.channel, rate_text(change.expected, true),
                     pace, rate_text(change.actual, change.expected * change.actual <= 0));
}

// A rule whose rate varies with the speed, such as drag, would otherwise fill the list.
std::vector<RuleChange> changes_to_show(const Score& score) {
  constexpr int most_per_rule = 3;
  const auto stem = [](const RuleChange& change) {
    const bool sided = change.rule.ends_with("-left") || change.rule.ends_with("-right");
    return change.channel + ' ' + (sided ? change.rule.substr(0, change.rule.rfind('-')) : change.rule);
  };
  const auto gist = [&](const RuleChange& change) {
    return stem(change) + ' ' + rate_text(change.expected, false) + ' ' + rate_text(change.actual, false);
  };
  std::vector<RuleChange> shown;
  for (const RuleChange& change : score.rules) {
    if (change.expected == change.actual || std::ranges::count(shown, gist(change), gist) > 0) continue;
    if (std::ranges::count(shown, stem(change), stem) < most_per_rule) shown.push_back(change);
  }
  return shown;
}

std::string score_text(const Score& score, const Style& style) {
  const std::string error = error_text(score.error);
  const std::string head = fmt::format("{} {} between {} and {}, over {}\n", style.bold("error:"),
                                       score.error == 0 ? style.good(error) : style.bad(error), score.subject,
                                       score.reference, counted(score.cases, "case"));
  if (score.error == 0) return head + "Every path is exact. 'hbx fuzz' looks for rarer differences.\n";
  return head + paths_text(score) + moves_section(score, style) + rules_section(score, style);
}

Json score_json(const Score& score) {
  std::vector<std::pair<double, Json>> figures;
  for (const MoveScore& move : score.moves) {
    for (const FigurePair& figure : move.figures) {
      figures.emplace_back(figure.gap(), Json{{"name", move.name + ' ' + figure.name},
                                              {"expected", value_json(figure.unit, figure.expected)},
                                              {"actual", value_json(figure.unit, figure.actual)},
                                              {"unit", unit_text(figure.unit)}});
    }
  }
  std::ranges::stable_sort(figures, std::greater(), [](const auto& figure) { return figure.first; });
  Json json{{"error", score.error}, {"moves", Json::array()}, {"rules", Json::array()}};
  for (const auto& figure : figures) json["moves"].push_back(figure.second);
  for (const RuleChange& change : score.rules) {
    json["rules"].push_back({{"rule", change.rule},
                             {"channel", change.channel},
                             {"expected", change.expected},
                             {"actual", change.actual},
                             {"frames", change.frames},
                             {"when", change.when}});
  }
  return json;
}

std::vector<Mark> score_marks(const Json& score) {
  const double error = score.at("error");
  std::vector<Mark> marks{{"error", {error}, error_text(error)}};
  for (const Json& move : score.at("moves")) {
    const Json& expected = move.at("expected");
    const Json& actual = move.at("actual");
    const bool numbers = expected.is_number() && actual.is_number();
    const double unlike = expected == actual ? 0 : std::numeric_limits<double>::infinity();
    marks.push_back({move.at("name"),
                     {numbers ? std::abs(actual.get<double>() - expected.get<double>()) : unlike},
                     fmt::format("{} for {}", actual.dump(), expected.dump())});
  }
  return marks;
}

}  // namespace hbx::movement
