#include "fuzz/campaign/grouping.hpp"

#include <algorithm>
#include <functional>

namespace hbx {
namespace {

using Weights = std::map<std::string, double>;

// A member is a failing frame that stands for `weight` frames of its kind.
struct Member {
  const FailingFrame* frame;
  double weight;
};

// A cluster is the failing frames that one rule accounts for.
struct Cluster {
  std::string rule;
  std::vector<Member> members{};
  double weight = 0;
  bool certain = false;    // Whether nearly every frame that fires the rule fails.
  std::size_t leader = 0;  // This is the first cluster that has the same cause.

  double share(const std::function<bool(const FailingFrame&)>& test) const {
    double passing = 0;
    for (const Member& member : members) passing += test(*member.frame) ? member.weight : 0;
    return passing / weight;
  }
  bool any(const std::function<bool(const FailingFrame&)>& test) const {
    return std::ranges::any_of(members, [&](const Member& member) { return test(*member.frame); });
  }
};

bool holds(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::count(names, name) > 0;
}

// Says how far a rule is implicated in a frame, from 0 to 1.
double part_in(const FailingFrame& frame, const std::string& rule) {
  constexpr double fired_before = 0.9;
  constexpr double nearly_fired = 0.6;
  return holds(frame.rules, rule)    ? 1
         : holds(frame.before, rule) ? fired_before
         : holds(frame.nearly, rule) ? nearly_fired
                                     : 0;
}

// This is the Ochiai measure, squared and without its constant factor. The allowance keeps a rare rule that
// happened to fire on one failing frame from outranking one that they all share.
constexpr double allowance = 2;

std::string most_suspect(const std::vector<Member>& members, const Weights& fired) {
  Weights failing;
  for (const auto& [frame, weight] : members) {
    RuleNames suspects = frame->rules;
    for (const RuleNames* more : {&frame->before, &frame->nearly}) {
      std::ranges::copy_if(*more, std::back_inserter(suspects),
                           [&](const std::string& rule) { return !holds(suspects, rule); });
    }
    for (const std::string& rule : suspects) failing[rule] += weight * part_in(*frame, rule);
  }
  const auto score = [&](const Weights::value_type& entry) {
    const auto& [rule, frames] = entry;
    return frames * frames / (std::max(frames, fired.contains(rule) ? fired.at(rule) : 0) + allowance);
  };
  return failing.empty() ? "" : std::ranges::max_element(failing, {}, score)->first;
}

// The most suspect rule takes its frames, then the most suspect of what is left, and so on.
std::vector<Cluster> clusters_of(std::vector<Member> left, const Weights& fired) {
  constexpr double certainty = 0.7;
  std::vector<Cluster> clusters;
  while (!left.empty()) {
    Cluster cluster{most_suspect(left, fired)};
    std::erase_if(left, [&](const Member& member) {
      if (!cluster.rule.empty() && part_in(*member.frame, cluster.rule) == 0) return false;
      cluster.members.push_back(member);
      cluster.weight += member.weight;
      return true;
    });
    const double failed = cluster.weight * cluster.share([&](const FailingFrame& frame) {
      return holds(frame.rules, cluster.rule) || holds(frame.before, cluster.rule);
    });
    cluster.certain =
        fired.contains(cluster.rule) && failed >= certainty * (fired.at(cluster.rule) + allowance);
    clusters.push_back(std::move(cluster));
  }
  return clusters;
}

std::string family_of(const std::string& rule) { return rule.substr(0, rule.find('-')); }

// Says how well a later cluster fits the fault behind an earlier one. It is that fault's from 0.5 up.
double likeness(const Cluster& earlier, const Cluster& later) {
  constexpr double few_frames = 5;
  const auto share_like = [&](auto alike) {
    return later.share([&](const FailingFrame& ours) {
      return earlier.any([&](const FailingFrame& theirs) { return alike(ours, theirs); });
    });
  };
  const double same_symptom = share_like(
      [](const FailingFrame& ours, const FailingFrame& theirs) { return ours.symptom == theirs.symptom; });
  const double same_channels = share_like(
      [](const FailingFrame& ours, const FailingFrame& theirs) { return ours.channels == theirs.channels; });
  const double common_channel = share_like([](const FailingFrame& ours, const FailingFrame& theirs) {
    return std::ranges::find_first_of(ours.channels, theirs.channels) != ours.channels.end();
  });
  const bool whole_state = later.members.front().frame->whole_state;
  if (family_of(earlier.rule) == family_of(later.rule)) return common_channel;
  if (earlier.certain && later.certain) return whole_state ? same_channels : 0;
  if (earlier.certain || later.certain) return whole_state ? same_channels : same_symptom;
  return later.weight < few_frames ? common_channel : (same_channels + common_channel) / 2;
}

std::string name_of_cause(const Cluster& cluster) {
  Weights channels;
  for (const auto& [frame, weight] : cluster.members) {
    if (!frame->channels.empty()) channels[frame->channels.front()] += weight;
  }
  const auto usual = std::ranges::max_element(channels, {}, &Weights::value_type::second);
  return (cluster.rule.empty() ? "no-rule" : cluster.rule) + (channels.empty() ? "" : "." + usual->first);
}

}  // namespace

std::vector<std::string> causes_of(const std::vector<FailingFrame>& frames, const Spectrum& spectrum) {
  // The frames asked about are in the spectrum's counts already, so they only tip the scales.
  constexpr double slight = 0.25;
  std::vector<Member> members;
  members.reserve(frames.size());
  for (const FailingFrame& frame : frames) members.push_back({&frame, slight});
  for (const auto& [kind, sample] : spectrum.failures) {
    for (const FailingFrame& frame : sample.frames)
      members.push_back(
          {&frame, static_cast<double>(sample.count) / static_cast<double>(sample.frames.size())});
  }
  Weights fired;
  for (const auto& [rule, count] : spectrum.rules) fired[folded_name(rule)] += static_cast<double>(count);

  std::vector<Cluster> clusters = clusters_of(std::move(members), fired);
  std::map<const FailingFrame*, std::string> names;
  for (std::size_t n = 0; n < clusters.size(); ++n) {
    Cluster& cluster = clusters[n];
    cluster.leader = n;
    double best = 0.5;
    for (std::size_t earlier = n; earlier-- > 0;) {
      if (const double fit = likeness(clusters[earlier], cluster); fit >= best) {
        best = fit;
        cluster.leader = clusters[earlier].leader;
      }
    }
    const std::string name = name_of_cause(clusters[cluster.leader]);
    for (const Member& member : cluster.members) names[member.frame] = name;
  }
  std::vector<std::string> causes;
  causes.reserve(frames.size());
  for (const FailingFrame& frame : frames) causes.push_back(names.at(&frame));
  return causes;
}

}  // namespace hbx
