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

// This is the Jaccard index: the names that both have, as a share of those that either has.
double overlap(const std::vector<std::string>& ours, const std::vector<std::string>& theirs) {
  const auto both = static_cast<double>(
      std::ranges::count_if(ours, [&](const std::string& name) { return holds(theirs, name); }));
  return both == 0 ? 0 : both / (static_cast<double>(ours.size() + theirs.size()) - both);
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

// Gives the channels that differ at least half as often as the commonest one.
std::vector<std::string> usual_channels(const std::vector<Member>& members) {
  Weights differing;
  double most = 0;
  for (const auto& [frame, weight] : members) {
    for (const std::string& channel : frame->channels) most = std::max(most, differing[channel] += weight);
  }
  std::vector<std::string> usual;
  for (const auto& [channel, weight] : differing) {
    if (weight >= most / 2) usual.push_back(channel);
  }
  return usual;
}

// Takes out the frames that a rule accounts for. It leaves those that differ in none of the usual channels,
// since the rule may just have happened to fire while another fault showed.
std::vector<Member> take_frames_of(const std::string& rule, std::vector<Member>& left) {
  const auto is_implicated = [&](const Member& member) {
    return rule.empty() || part_in(*member.frame, rule) > 0;
  };
  std::vector<Member> taken;
  std::ranges::copy_if(left, std::back_inserter(taken), is_implicated);
  const std::vector<std::string> usual = usual_channels(taken);
  const auto is_usual = [&](const Member& member) {
    return usual.empty() || overlap(member.frame->channels, usual) > 0;
  };
  std::erase_if(taken, std::not_fn(is_usual));
  std::erase_if(left, [&](const Member& member) { return is_implicated(member) && is_usual(member); });
  return taken;
}

// The most suspect rule takes its frames, then the most suspect of what is left, and so on.
std::vector<Cluster> clusters_of(std::vector<Member> left, const Weights& fired) {
  constexpr double certainty = 0.51;
  std::vector<Cluster> clusters;
  while (!left.empty()) {
    Cluster cluster{most_suspect(left, fired)};
    cluster.members = take_frames_of(cluster.rule, left);
    for (const Member& member : cluster.members) cluster.weight += member.weight;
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

// Two faults may meet on a frame now and then, which does not make them one.
constexpr double by_chance = 0.02;
// A cluster that fits a fault this well is put down to it.
constexpr double least_fit = 0.5;

// Gives the mean overlap of a later frame's channels with the closest that the earlier cluster often shows.
double channel_overlap(const Cluster& earlier, const Cluster& later) {
  std::map<std::vector<std::string>, double> shares;
  for (const auto& [frame, weight] : earlier.members) shares[frame->channels] += weight / earlier.weight;
  double sum = 0;
  for (const auto& [frame, weight] : later.members) {
    double closest = 0;
    for (const auto& [channels, share] : shares) {
      if (share > by_chance) closest = std::max(closest, overlap(frame->channels, channels));
    }
    sum += weight * closest;
  }
  return sum / later.weight;
}

// Says how well a later cluster fits the fault behind an earlier one, from 0 to 1.
double likeness(const Cluster& earlier, const Cluster& later, bool in_shared_code) {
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
    return overlap(ours.channels, theirs.channels) > 0;
  });
  const bool whole_state = later.members.front().frame->whole_state;
  if (first_word(earlier.rule) == first_word(later.rule)) {
    const bool nothing_new = !later.rule.empty() && (later.rule == earlier.rule || later.weight < few_frames);
    return std::max(common_channel, nothing_new ? least_fit : 0);
  }
  if (in_shared_code) return later.certain ? channel_overlap(earlier, later) : common_channel;
  if (last_word(earlier.rule) == last_word(later.rule) && same_symptom > by_chance) return same_channels;
  if (earlier.certain && later.certain) return whole_state ? same_channels : 0;
  if (earlier.certain || later.certain) return whole_state ? same_channels : same_symptom;
  return channel_overlap(earlier, later);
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
    double best = least_fit;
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
