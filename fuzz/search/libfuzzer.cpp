#include "fuzz/search/libfuzzer.hpp"

#include <unistd.h>
#include <xxhash.h>

#include <cstring>
#include <deque>
#include <span>
#include <unordered_map>
#include <utility>

#include "traces/format/packing.hpp"

extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*test)(const std::uint8_t*, std::size_t));

namespace hbx::libfuzzer {
namespace {

constexpr std::size_t fresh_case = 240;
constexpr std::size_t most_waiting = 8192;

// libFuzzer's cost per run grows with the number of counters, so there are few, each used at its 8 levels.
[[gnu::section("__libfuzzer_extra_counters"), gnu::used, gnu::aligned(64)]] u8 counters[4096];

struct Hooks {
  const Generator* generator = nullptr;
  std::deque<Case> waiting;  // seeds and proposals
  std::function<void(const Case&)> test;
  std::span<const u8> running;
  std::unordered_map<std::uint64_t, std::size_t> novel_frames;  // by a kept input's hash
  std::size_t kept = 0;
  std::size_t made = 0;
} hooks;

std::optional<Case> case_of(const u8* bytes, std::size_t size) {
  return unpack_case({reinterpret_cast<const char*>(bytes), size}, hooks.generator->game());
}

std::size_t deliver(const Case& setup, u8* into, std::size_t room) {
  const std::string bytes = pack(setup);
  if (bytes.size() > room) return 0;
  std::memcpy(into, bytes.data(), bytes.size());
  return bytes.size();
}

std::size_t mutate(u8* bytes, std::size_t size, std::size_t room, unsigned seed) {
  if (!hooks.waiting.empty() && seed % 4 != 0) {
    const Case setup = std::move(hooks.waiting.front());
    hooks.waiting.pop_front();
    return deliver(setup, bytes, room);
  }
  Random random(seed);
  std::optional<Case> parent = case_of(bytes, size);
  const auto novel = hooks.novel_frames.find(XXH3_64bits(bytes, size));
  if (parent && novel != hooks.novel_frames.end() && random.percent(75)) parent->inputs.resize(novel->second);
  // The first cases are short, so that common behaviour is first met where it is cheap to confirm.
  const std::size_t length = std::min(fresh_case, 4 + hooks.made++ / 2);
  return deliver(!parent || random.one_in(length < fresh_case ? 2 : 16)
                     ? hooks.generator->invent(random, length)
                     : hooks.generator->mutate(*parent, random, length < fresh_case ? length : longest_case),
                 bytes, room);
}

std::size_t cross(const std::optional<Case>& first, const std::optional<Case>& second, u8* into,
                  std::size_t room, unsigned seed) {
  Random random(seed);
  // libFuzzer crosses as often as it mutates, which is more than pays.
  if (!first || !second || !random.one_in(4)) return 0;
  return deliver(hooks.generator->cross(*first, *second, random, longest_case), into, room);
}

}  // namespace

void mutate_with(const Generator& generator, const std::vector<Case>& seeds) {
  hooks.generator = &generator;
  hooks.waiting.assign(seeds.begin(), seeds.end());
}

void propose(Case setup) {
  if (hooks.waiting.size() < most_waiting) hooks.waiting.push_back(std::move(setup));
}

[[gnu::no_sanitize_address]] void keep_this_input(std::size_t frames) {
  if (frames > 0) hooks.novel_frames[XXH3_64bits(hooks.running.data(), hooks.running.size())] = frames;
  constexpr u8 levels[] = {1, 2, 3, 4, 8, 16, 32, 128};
  counters[hooks.kept % sizeof counters] = levels[hooks.kept / sizeof counters % sizeof levels];
  ++hooks.kept;
}

bool test_input(const u8* bytes, std::size_t size) {
  const std::optional<Case> setup = case_of(bytes, size);
  if (setup) {
    hooks.running = {bytes, size};
    hooks.test(*setup);
  } else if (hooks.kept == 0 && size > 0) {
    // libFuzzer will not start from an empty corpus, and takes no notice of the empty input.
    keep_this_input();
  }
  return setup.has_value();
}

void run(std::vector<std::string> flags, std::function<void(const Case&)> test, EntryPoint entry) {
  hooks.test = std::move(test);
  std::vector<char*> words;
  words.reserve(flags.size() + 1);
  for (std::string& flag : flags) words.push_back(flag.data());
  int count = static_cast<int>(words.size());
  words.push_back(nullptr);
  char** arguments = words.data();
  _exit(LLVMFuzzerRunDriver(
      &count, &arguments, entry != nullptr ? entry : [](const u8* bytes, std::size_t size) {
        test_input(bytes, size);
        return 0;
      }));
}

}  // namespace hbx::libfuzzer

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room,
                                               unsigned seed) {
  return hbx::libfuzzer::mutate(bytes, size, room, seed);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second, std::size_t second_size,
                                                 std::uint8_t* into, std::size_t room, unsigned seed) {
  using hbx::libfuzzer::case_of;
  return hbx::libfuzzer::cross(case_of(first, first_size), case_of(second, second_size), into, room, seed);
}
