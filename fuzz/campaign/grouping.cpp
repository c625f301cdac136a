#include "fuzz/campaign/grouping.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <deque>
#include <functional>

namespace hbx {
namespace {

using Weights = std::map<std::string, double>;

constexpr double few_frames = 5;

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
  bool certain = false;    // Whether most frames that fire the rule fail.
  std::size_t leader = 0;  // This is the first cluster that has the same cause.

  double share(const std::function<bool(const FailingFrame&)>& test) const {
    double passing = 0;
    for (const Member& member : members) passing += test(*member.frame) ? member.weight : 0;
    return passing / weight;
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

// Only a rule that has a part in at least `least_share` of the frames is considered.
std::string most_suspect(const std::vector<Member>& members, const Weights& fired, double least_share = 0) {
  Weights failing;
  Weights implicated;
  double total = 0;
  for (const auto& [frame, weight] : members) {
    RuleNames suspects = frame->rules;
    for (const RuleNames* more : {&frame->before, &frame->nearly}) {
      std::ranges::copy_if(*more, std::back_inserter(suspects),
                           [&](const std::string& rule) { return !holds(suspects, rule); });
    }
    for (const std::string& rule : suspects) {
      failing[rule] += weight * part_in(*frame, rule);
      implicated[rule] += weight;
    }
    total += weight;
  }
  std::erase_if(failing, [&](const Weights::value_type& entry) {
    return implicated[entry.first] < least_share * total;
  });
  const auto score = [&](const Weights::value_type& entry) {
    const auto& [rule, frames] = entry;
    const double firings = fired.contains(rule) ? std::max(fired.at(rule), 1.0) : frames;
    return std::pow(std::min(frames, firings), 2) / (firings + allowance);
  };
  return failing.empty() ? "" : std::ranges::max_element(failing, {}, score)->first;
}

// The most suspect rule takes its frames, then the most suspect of what is left, and so on.
std::vector<Cluster> clusters_of(std::vector<Member> left, const Weights& fired) {
  constexpr double certainty = 0.51;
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

// Numbered rules, such as jump-class-2, share their code, so jump-class is a suspect as well.
std::string unnumbered(const std::string& rule) {
  const std::size_t hyphen = rule.rfind('-');
  return hyphen != std::string::npos && std::isdigit(static_cast<unsigned char>(rule[hyphen + 1])) != 0
             ? rule.substr(0, hyphen)
             : "";
}

FailingFrame with_unnumbered_rules(FailingFrame frame) {
  for (RuleNames* rules : {&frame.rules, &frame.before}) {
    for (const std::string& rule : RuleNames(*rules)) {
      if (!unnumbered(rule).empty()) rules->push_back(unnumbered(rule));
    }
  }
  return frame;
}

std::string first_word(const std::string& rule) { return rule.substr(0, rule.find('-')); }
std::string last_word(const std::string& rule) { return rule.substr(rule.rfind('-') + 1); }

// Says how well a later cluster fits the fault behind an earlier one. It is that fault's from 0.5 up.
double likeness(const Cluster& earlier, const Cluster& later, bool in_shared_code) {
  // Two faults may meet on a frame now and then, which does not make them one.
  constexpr double by_chance = 0.02;
  const auto share_like = [&](auto alike) {
    return later.share([&](const FailingFrame& ours) {
      return earlier.share([&](const FailingFrame& theirs) { return alike(ours, theirs); }) > by_chance;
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
  if (in_shared_code || first_word(earlier.rule) == first_word(later.rule)) return common_channel;
  if (last_word(earlier.rule) == last_word(later.rule) && same_symptom > by_chance) return same_channels;
  if (earlier.certain && later.certain) return whole_state ? same_channels : 0;
  if (earlier.certain || later.certain) return whole_state ? same_channels : same_symptom;
  return later.weight < few_frames ? common_channel : (same_channels + common_channel) / 2;
}

// The first cluster's rule names the cause, unless it misses much of it and another rule does not.
std::string name_of_cause(const Cluster& cause, const Weights& fired) {
  constexpr double nearly_all = 0.9;
  const std::string shared = most_suspect(cause.members, fired, nearly_all);
  const std::string& rule = shared.empty() || cause.certain ? cause.rule : shared;
  Weights channels;
  for (const auto& [frame, weight] : cause.members) {
    if (!frame->channels.empty()) channels[frame->channels.front()] += weight;
  }
  const auto usual = std::ranges::max_element(channels, {}, &Weights::value_type::second);
  return (rule.empty() ? "no-rule" : rule) + (channels.empty() ? "" : "." + usual->first);
}

// Each cluster joins the earlier one that it is most like, if it is like any.
void choose_leaders(std::vector<Cluster>& clusters) {
  // A fault that shows under this many rules is in code that they share, and so may show in any way.
  constexpr int many_rules = 3;
  std::vector<int> rules_of_leader(clusters.size());
  for (std::size_t n = 0; n < clusters.size(); ++n) {
    Cluster& cluster = clusters[n];
    cluster.leader = n;
    double best = 0.5;
    for (std::size_t earlier = n; earlier-- > 0;) {
      const std::size_t leader = clusters[earlier].leader;
      if (const double fit = likeness(clusters[earlier], cluster, rules_of_leader[leader] >= many_rules);
          fit >= best) {
        best = fit;
        cluster.leader = leader;
      }
    }
    if (cluster.weight >= few_frames) ++rules_of_leader[cluster.leader];
  }
}

}  // namespace

std::vector<std::string> causes_of(const std::vector<FailingFrame>& frames, const Spectrum& spectrum) {
  std::deque<FailingFrame> all;
  std::vector<Member> members;
  const auto add = [&](const FailingFrame& frame, double weight) {
    members.push_back({&all.emplace_back(with_unnumbered_rules(frame)), weight});
  };
  // The frames asked about are in the spectrum's counts already, so they only tip the scales.
  constexpr double slight = 0.25;
  for (const FailingFrame& frame : frames) add(frame, slight);
  for (const auto& [kind, sample] : spectrum.failures) {
    for (const FailingFrame& frame : sample.frames)
      add(frame, static_cast<double>(sample.count) / static_cast<double>(sample.frames.size()));
  }
  Weights fired;
  for (const auto& [rule, count] : spectrum.rules) {
    fired[folded_name(rule)] += static_cast<double>(count);
    if (!unnumbered(rule).empty()) fired[unnumbered(rule)] += static_cast<double>(count);
  }

  std::vector<Cluster> clusters = clusters_of(std::move(members), fired);
  choose_leaders(clusters);
  std::map<std::size_t, Cluster> joined_clusters;
  for (const Cluster& cluster : clusters) {
    const auto [cause, is_new] = joined_clusters.try_emplace(cluster.leader, cluster);
    if (!is_new)
      cause->second.members.insert(cause->second.members.end(), cluster.members.begin(),
                                   cluster.members.end());
  }
  std::map<const FailingFrame*, std::string> names;
  for (const auto& [leader, cause] : joined_clusters) {
    const std::string name = name_of_cause(cause, fired);
    for (const Member& member : cause.members) names[member.frame] = name;
  }
  std::vector<std::string> causes(frames.size());
  for (std::size_t n = 0; n < frames.size(); ++n) causes[n] = names.at(&all[n]);
  return causes;
}

}  // namespace hbx
