#include "cmd/common.hpp"

#include <sched.h>

#include <charconv>
#include <cmath>
#include <cstdio>
#include <random>

#include "traces/diff/options.hpp"
#include "traces/support/text.hpp"

namespace hbx {

Options source_options(SourceOptions& into) {
  return {
      {"--core", "CORE", &into.core,
       "For rom:, this libretro core (a name or a path), not the fastest installed"},
      {"--rig", "GAME", &into.rig, "For an emulator or cpu:, play an unknown ROM with this game's rig"},
      {"--timeout", "SECONDS", &into.timeout, "How long an emulator or engine may stay silent (10)"},
  };
}

Options compare_options(CompareOptions& into) {
  return {
      {"--channels", "A,B", [&into](const std::string& text) { read_channels(text, into); },
       "Compare only these channels"},
      {"--tolerance", "N", [&into](const std::string& text) { read_tolerances(text, into); },
       "Let figures differ by up to this much (0: exact); x=2,vx=0.1 is per channel"},
      {"--resolution", "x=N,...", [&into](const std::string& text) { read_resolutions(text, into); },
       "Round both sides down to this step first, as in x=1,vx=1/16"},
      {"--partial", "", &into.partial, "Judge only the frames that both sides have"},
  };
}

Option jobs_option(int& into) { return {"-j,--jobs", "N", &into, "Work on this many cores (all)"}; }

Option terrain_option(std::string& into) {
  return {"--terrain", "WHEN", &into,
          "Stages with more than plain tiles: mixed (half of them), never or always"};
}

Terrain terrain_of(const std::string& text) {
  if (text.empty() || text == "mixed") return Terrain::mixed;
  if (text != "never" && text != "always") throw Error("--terrain is mixed, never or always");
  return text == "never" ? Terrain::never : Terrain::always;
}

std::uint64_t seed_of(const std::string& text) {
  if (text.empty()) return std::random_device()();
  std::uint64_t seed = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, seed);
  if (result.ec != std::errc() || result.ptr != end) throw Error("--seed is a whole number, 0 or more");
  return seed;
}

int job_count(int given) {
  if (given < 0 || given > 1024) throw Error("--jobs is from 1 to 1024");
  if (given > 0) return given;
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

double seconds_of(const std::string& text) {
  double total = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const auto unit = rest.find_first_of("smhd");
    const auto number = parse_number(rest.substr(0, unit));
    if (!number || *number < 0) {
      total = 0;
      break;
    }
    const char letter = unit == std::string_view::npos ? 's' : rest[unit];
    total += *number * (letter == 'd' ? 86400 : letter == 'h' ? 3600 : letter == 'm' ? 60 : 1);
    rest.remove_prefix(unit == std::string_view::npos ? rest.size() : unit + 1);
  }
  if (total <= 0 || total > 1e9) throw Error(in_quotes(text) + " is no length of time: write 10s, 5m or 8h");
  return total;
}

std::uint64_t count_of(const std::string& text) {
  const auto unit =
      text.empty() ? std::string_view::npos : std::string_view("kmg").find(lower_case(text).back());
  const bool scaled = unit != std::string_view::npos;
  const double count = parse_number(text.substr(0, text.size() - (scaled ? 1 : 0))).value_or(0) *
                       (scaled ? std::pow(1000, unit + 1) : 1);
  if (count < 1 || count > 1e18) throw Error(in_quotes(text) + " is no count: write 5000, 100k or 5M");
  return static_cast<std::uint64_t>(count);
}

std::optional<int> first_record_of(const std::string& text) {
  constexpr int most_blank_frames = 100'000;
  const std::optional<int> record = parse_integer(text);
  if (!text.empty() && (!record || *record <= -most_blank_frames)) throw Error("--from is a record's number");
  return record;
}

void complain(std::string_view message) noexcept {
  std::fflush(stdout);
  std::fprintf(stderr, "hbx: %s\n", printable_lines(message).c_str());
}

}  // namespace hbx
