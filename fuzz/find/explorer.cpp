#include "fuzz/find/explorer.hpp"

#include <algorithm>

#include "fuzz/generate/scripts.hpp"

namespace hbx {
namespace {

constexpr std::size_t situations = 1 << 20;
constexpr std::size_t most_snapshots = 40'000;
constexpr int violations_per_stage = 4;

// The depth is 0 if he is free, 1 to 3 by his points in solid, and 4 if his centre is.
std::size_t depth_of(const Sweep& sweep) {
  return static_cast<std::size_t>(sweep.buried_frames() > 0 ? 4 : std::min(sweep.buried_points(), 3));
}

}  // namespace

Explorer::Explorer(Case start, const Property& property, Restrictions restrictions, const Limits& limits)
    : start_(std::move(start)),
      property_(property),
      restrictions_(std::move(restrictions)),
      limits_(limits),
      seen_(situations) {
  keep({WatchedRun(start_, property_)});
}

std::optional<std::pair<Violation, Case>> Explorer::burst(Random& random) {
  const Snapshot& from = pick(random);
  const std::vector<Pad> script = script_from(from, random);
  Snapshot now{from.run, &from, inputs_.size()};
  std::size_t inputs_in_use = inputs_.size();
  std::optional<Violation> seen;
  fired_.clear();
  for (const Pad pad : script) {
    const Pixel before = now.run.sweep().centre();
    inputs_.push_back(pad);
    fired_.push_back(now.run.step(pad));
    if (!restrictions_.clear(now.run.player().x(), now.run.player().y(), now.run.frame())) break;
    seen = now.run.violation();
    if (seen || now.run.over()) break;
    if (now.run.frame() < limits_.longest_run && is_new(now.run, before, fired_.back())) {
      keep(now);
      inputs_in_use = inputs_.size();
    }
  }
  frames_ += fired_.size();
  if (seen) {
    ++violations_;
    return std::pair(*seen, case_to(now));
  }
  inputs_.resize(inputs_in_use);
  return std::nullopt;
}

bool Explorer::spent() const {
  return violations_ >= violations_per_stage || snapshots_.size() >= most_snapshots ||
         frames_ >= limits_.frames * (by_depth_.back().empty() ? 1 : 3);
}

// Each depth that has been reached gets an equal share, so the few deep snapshots get far more than the rest.
Explorer::Snapshot& Explorer::pick(Random& random) {
  const std::vector<Snapshot*>* peers = nullptr;
  while (peers == nullptr || peers->empty()) peers = &random.pick(by_depth_);
  Snapshot* best = random.pick(*peers);
  for (int rivals = 0; rivals < 2; ++rivals) {
    if (Snapshot* rival = random.pick(*peers); rival->bursts < best->bursts) best = rival;
  }
  ++best->bursts;
  return *best;
}

std::vector<Pad> Explorer::script_from(const Snapshot& from, Random& random) const {
  if (property_.kind == Property::stuck && from.run.sweep().buried_frames() > 0 && random.one_in(4))
    return std::vector<Pad>(stuck_frames);
  std::vector<Pad> script = random_script(*start_.game, 8 + random.index(40), random);
  for (Pad& pad : script) pad = restrictions_.allowed_part(pad);
  // Going on as before keeps a run-up or a jump alive.
  if (from.parent != nullptr && random.one_in(2)) {
    const Pad held = inputs_[from.first_input + from.run.frame() - from.parent->run.frame() - 1];
    std::fill_n(script.begin(), random.index(script.size()), held);
  }
  return script;
}

// A situation is a place, a velocity and a pose: coarse in the open, and to the pixel, with the rules, in
// solid.
bool Explorer::is_new(const WatchedRun& run, Pixel before, const RuleSet& fired) {
  const bool free = depth_of(run.sweep()) == 0;
  const auto [x, y] = run.sweep().centre();
  const int coarseness = free ? 3 : 0;
  const auto pose = static_cast<int>(&run.player().pose() - start_.game->poses.data());
  std::uint64_t hash = free ? 0 : fired.hash();
  for (const int part : {x >> coarseness, y >> coarseness, x - before.x, (y - before.y) / 2, pose})
    hash = hash * 0x100000001B3 + static_cast<std::uint32_t>(part);
  const std::size_t place = Random(hash).index(situations);
  if (seen_[place]) return false;
  seen_[place] = true;
  return true;
}

void Explorer::keep(const Snapshot& snapshot) {
  by_depth_.at(depth_of(snapshot.run.sweep())).push_back(&snapshots_.emplace_back(snapshot));
}

Case Explorer::case_to(const Snapshot& last) const {
  Case setup = start_;
  setup.inputs.resize(last.run.frame());
  for (const Snapshot* link = &last; link->parent != nullptr; link = link->parent) {
    const std::size_t from = link->parent->run.frame();
    std::copy_n(&inputs_[link->first_input], link->run.frame() - from, &setup.inputs[from]);
  }
  return setup;
}

}  // namespace hbx
