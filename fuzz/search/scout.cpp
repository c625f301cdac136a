#include "fuzz/search/scout.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "fuzz/search/follow_up.hpp"
#include "fuzz/search/libfuzzer.hpp"
#include "fuzz/search/novelty.hpp"
#include "model/error.hpp"
#include "traces/format/packing.hpp"

namespace hbx {
namespace {

constexpr std::uint64_t stretch_frames = 8192;
// libFuzzer slows down with the size of its corpus, so a case that is only a little new is not kept there.
constexpr u32 worth_breeding = 128;
constexpr u32 worth_reporting = 8;

// A discovery is two messages, the case and its scores. An empty message ends a stretch.
[[noreturn]] void search(const Generator& generator, std::uint64_t seed, std::uint64_t round,
                         const std::vector<Case>& seeds, const Link& parent) {
  silence_output();
  Novelty novelty(generator.game(), round);
  Random random(seed);
  std::uint64_t overhead = 0;
  std::uint64_t due = stretch_frames;
  const auto send = [&](std::string_view message) {
    if (!parent.send(message)) _exit(0);
  };
  libfuzzer::mutate_with(generator, seeds);
  libfuzzer::run(
      {"hbx",
       fmt::format("-seed={}", seed % 0x7FFFFFFE + 1),
       "-max_len=65536",
       "-len_control=0",
       "-entropic=0",
       "-report_slow_units=1000000000",  // a run that waits for an emulator is no slow input to save
       "-reduce_inputs=0",
       "-mutate_depth=2",
       "-reload=0",
       "-timeout=0",
       "-rss_limit_mb=0",
       "-detect_leaks=0",
       "-verbosity=0",
       "-handle_segv=0",
       "-handle_bus=0",
       "-handle_abrt=0",
       "-handle_ill=0",
       "-handle_fpe=0",
       "-handle_int=0",
       "-handle_term=0",
       "-purge_allocator_interval=-1"},
      [&](const Case& setup) {
        const std::vector<u32>& scores = novelty.explore(setup);
        const auto best = std::ranges::max_element(scores);
        if (best != scores.end() && *best >= worth_reporting) {
          send(pack(setup));
          send({reinterpret_cast<const char*>(scores.data()), scores.size() * sizeof(u32)});
          if (*best >= worth_breeding)
            libfuzzer::keep_this_input(static_cast<std::size_t>(best - scores.begin()) + 1);
          for (Case& next : follow_up(setup, scores, generator, novelty, random))
            libfuzzer::propose(std::move(next));
        }
        // Making and replaying a case costs as much as scoring some frames.
        overhead += 16 + scores.size() / 8;
        for (; overhead + novelty.frames_scored() >= due; due += stretch_frames) send("");
      });
}

}  // namespace

Scout::Scout(const Generator& generator, std::uint64_t seed, std::uint64_t round,
             const std::vector<Case>& seeds)
    : game_(generator.game()),
      worker_([&](const Link& parent) { search(generator, seed, round, seeds, parent); }) {}

std::vector<Scout::Discovery> Scout::advance() {
  const auto receive = [&] {
    std::optional<std::string> message = worker_.link().receive(Seconds(120));
    if (!message) throw Error(fmt::format("the search on the model of {} {}", game_.id, worker_.finish()));
    return std::move(*message);
  };
  std::vector<Discovery> found;
  for (std::string packed = receive(); !packed.empty(); packed = receive()) {
    const std::string bytes = receive();
    std::vector<u32> scores(bytes.size() / sizeof(u32));
    std::memcpy(scores.data(), bytes.data(), bytes.size());
    if (std::optional<Case> setup = unpack_case(packed, game_))
      found.push_back({std::move(*setup), std::move(scores)});
  }
  frames_ += stretch_frames;
  discoveries_ += found.size();
  return found;
}

}  // namespace hbx
