#include "traces/diff/score.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace hbx::movement {
namespace {

constexpr int free_play_cases = 48;

// A frame for which the subject gives no position counts as this many px apart, and so does a different end.
constexpr double lost_distance = 64;

double mean_distance(const Run& expected, const Run& actual) {
  double total = 0;
  for (int frame = 0; frame <= expected.last(); ++frame)
    total += expected.distance(actual, frame).value_or(lost_distance);
  const bool ends_in_arena =
      !expected.frames().end.empty() && std::cmp_equal(expected.last() + 1, expected.frames().rows());
  if (ends_in_arena && actual.frames().rows() > expected.frames().rows()) total += lost_distance;
  return total / (expected.last() + 1);
}

Move free_play(std::string name, const std::vector<Case>& cases, Source& source) {
  Move play{std::move(name)};
  for (const Case& setup : cases) play.runs.emplace_back(source, setup);
  return play;
}

// Gives the subject's run of a case, which measuring it may have played already.
const Run& run_of(const Case& setup, Source& subject, Move& move) {
  const auto found = std::ranges::find(move.runs, setup, &Run::setup);
  return found != move.runs.end() ? *found : move.runs.emplace_back(subject, setup);
}

MoveScore compare(const Move& expected, const Move& actual, std::span<const RunPair> pairs) {
  std::vector<double> errors;
  for (const RunPair& pair : pairs) errors.push_back(mean_distance(*pair.expected, *pair.actual));
  const RunPair& worst = pairs[static_cast<std::size_t>(std::ranges::max_element(errors) - errors.begin())];
  const double error =
      std::accumulate(errors.begin(), errors.end(), 0.0) / static_cast<double>(errors.size());
  MoveScore move{expected.name, {}, error, *worst.expected, *worst.actual};
  for (std::size_t n = 0; n < expected.figures.size(); ++n) {
    const Figure& figure = expected.figures[n];
    move.figures.push_back({figure.name, figure.unit, figure.value, actual.figures.at(n).value});
  }
  return move;
}

}  // namespace

// A few px or frames are a small gap even where the figure itself is small.
double FigurePair::gap() const {
  constexpr double least_size = 8;
  constexpr double float_noise = 0.002;  // px
  if (!expected || !actual) return expected == actual ? 0 : 1;
  if (unit == Unit::pixels && std::abs(*expected - *actual) < float_noise) return 0;
  const double size = std::max({std::abs(*expected), std::abs(*actual),
                                unit == Unit::pixels || unit == Unit::frames ? least_size : 1});
  return std::min(std::abs(*expected - *actual) / size, 1.0);
}

double MoveScore::gap() const {
  double widest = 0;
  for (const FigurePair& figure : figures) widest = std::max(widest, figure.gap());
  return widest;
}

Score score(const Track& track, Source& reference, Source& subject, const std::vector<Case>& terrain) {
  std::vector<Move> expected = measure(track, reference).moves;
  std::vector<Move> actual = measure(track, subject).moves;
  std::vector<Case> courses;
  Random random(1);
  while (courses.size() < free_play_cases) courses.push_back(track.random_course(random).setup());
  expected.push_back(free_play("free play", courses, reference));
  if (!terrain.empty()) expected.push_back(free_play("terrain", terrain, reference));
  actual.resize(expected.size());

  Score result{&track, reference.info().name, subject.info().name};
  std::vector<RunPair> pairs;
  for (std::size_t n = 0; n < expected.size(); ++n) {
    for (const Run& run : expected[n].runs) pairs.push_back({&run, &run_of(run.setup(), subject, actual[n])});
    result.moves.push_back(compare(expected[n], actual[n], std::span(pairs).last(expected[n].runs.size())));
    result.error += result.moves.back().error / static_cast<double>(expected.size());
  }
  std::ranges::stable_sort(result.moves, std::greater(),
                           [](const MoveScore& move) { return std::pair(move.gap(), move.error); });
  // A player who does not stand where he is put spoils every other figure, so that is said first.
  std::ranges::stable_partition(
      result.moves, [](const MoveScore& move) { return move.name == "standing" && move.gap() > 0; });
  result.cases = pairs.size();
  result.rules = rule_changes(track, *reference.info().game, pairs);
  return result;
}

}  // namespace hbx::movement
