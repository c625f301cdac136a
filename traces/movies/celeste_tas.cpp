// CelesteTAS's scripts: lines of a count and the keys held for that many frames, among labels and commands.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "traces/format/limits.hpp"
#include "traces/format/whole_file.hpp"
#include "traces/movies/formats.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

namespace fs = std::filesystem;

constexpr int longest_run = 9999;
constexpr std::string_view digits = "0123456789";

struct Key {
  char letter;
  std::string_view track;
  std::string_view twin{};
};

// A second key is no alias: going from J to K is a new press, with no frame between on which jump is
// released.
constexpr std::array<Key, 20> keys{{{'L', "L"},
                                    {'R', "R"},
                                    {'U', "U"},
                                    {'D', "D"},
                                    {'J', "J"},
                                    {'X', "X"},
                                    {'G', "G"},
                                    {'K', "K", "J"},
                                    {'C', "C", "X"},
                                    {'H', "H", "G"},
                                    {'Z', "Z", "DX"},
                                    {'V', "V", "DX"},
                                    {'S', "pause"},
                                    {'Q', "restart"},
                                    {'N', "journal"},
                                    {'O', "confirm"},
                                    {'F', "analog direction"},
                                    {'A', "dash-only direction"},
                                    {'M', "move-only direction"},
                                    {'P', "custom key"}}};

struct Run {
  std::uint32_t frames;
  std::uint32_t held;  // a bit for each of `keys`
};

// Nothing, unless the line is a count and keys.
std::optional<Run> run_of(std::string_view line) {
  const std::string_view count = line.substr(0, line.find_first_not_of(digits));
  const auto frames = parse_integer(count);
  if (!frames || *frames > longest_run) return std::nullopt;
  Run run{static_cast<std::uint32_t>(*frames), 0};
  bool analog = false;
  const std::string rest = lower_case(line.substr(count.size(), line.find('#') - count.size()));
  for (const std::string_view word : words_of(rest, ", \t")) {
    if (analog && parse_number(word)) continue;
    for (const char letter : word) {
      const auto* key = std::ranges::find(keys, letter - 'a' + 'A', &Key::letter);
      if (key == keys.end() || letter < 'a') return std::nullopt;
      run.held |= 1U << (key - keys.begin());
      analog = analog || letter == 'f';
      if (letter == 'a' || letter == 'm' || letter == 'p') break;  // the rest of the word belongs to it
    }
  }
  return run;
}

// A command's arguments are parted by commas if its name is, and otherwise by blanks.
std::vector<std::string_view> arguments_of(std::string_view line) {
  const std::string_view name = line.substr(0, line.find_first_of(", \t"));
  auto words = words_of(line, trimmed(line.substr(name.size())).starts_with(',') ? "," : " \t");
  std::ranges::transform(words, words.begin(), trimmed);
  return words;
}

class Tas {
 public:
  Tas(const std::string& folder, Movie& movie) : folder_(folder), movie_(movie) {}

  void read(std::string_view text) {
    read_part({movie_.name, folder_, text}, 1, std::string_view::npos);
    for (const Run run : runs_) {
      for (std::uint32_t frame = 0; frame < run.frames; ++frame) {
        movie_.add_record();
        for (std::size_t key = 0; run.held >> key != 0; ++key) {
          if ((run.held >> key & 1) != 0) movie_.hold(keys.at(key).track);
        }
      }
    }
    for (Movie::Track& track : movie_.tracks)
      track.twin = std::ranges::find(keys, track.name, &Key::track)->twin;
    std::string names;
    for (const std::string& name : passed_over_) names += (names.empty() ? "" : ", ") + name;
    if (!names.empty()) movie_.remarks.push_back("its commands are not carried out: " + names);
  }

 private:
  struct File {
    std::string name;
    fs::path folder;
    std::string_view text;
  };
  struct Repeat {
    std::size_t first_run;
    int count;
  };

  void read_part(const File& file, std::size_t first, std::size_t last) {
    TextLines lines(file.name, file.text);
    std::vector<Repeat> repeats;
    while (const auto raw = lines.number() < last ? lines.next() : std::nullopt) {
      const std::string_view line = trimmed(*raw);
      if (lines.number() < first || line.empty() || line.starts_with('#') || line.starts_with("***"))
        continue;
      if (line.size() > limits::line_bytes) lines.fail("the line is too long");
      if (const auto run = run_of(line)) {
        add(*run, lines);
        continue;
      }
      const auto words = arguments_of(line);
      const std::string command = words.empty() ? "" : lower_case(words[0]);
      if (command == "repeat") {
        if (repeats.size() == limits::tas_depth) lines.fail("Repeat is nested too deeply");
        repeats.push_back({runs_.size(), count_of(words, 1, limits::movie_records, lines)});
      } else if (command == "endrepeat") {
        if (repeats.empty()) lines.fail("this EndRepeat has no Repeat");
        repeat(repeats.back(), lines);
        repeats.pop_back();
      } else if (command == "read" && words.size() > 1) {
        include(file, words, lines);
      } else if (command == "play" && words.size() > 1) {
        first = line_of(words[1], file.text, lines);
        if (first <= lines.number()) lines.fail("Play goes back, so the script would never end");
        if (words.size() > 2)
          add({static_cast<std::uint32_t>(count_of(words, 2, longest_run, lines)), 0}, lines);
      } else {
        pass_over(command, line, lines);
      }
    }
    if (!repeats.empty()) lines.fail("a Repeat has no EndRepeat");
  }

  static int count_of(const std::vector<std::string_view>& words, std::size_t place, std::size_t most,
                      const TextLines& lines) {
    const int count = place < words.size() ? parse_integer(words[place]).value_or(0) : 0;
    if (count < 1 || static_cast<std::size_t>(count) > most)
      lines.fail(fmt::format("{} needs a count from 1 to the limit of {}", words[0], most));
    return count;
  }

  void add(Run run, const TextLines& lines) {
    frames_ += run.frames;
    if (frames_ > limits::movie_records)
      lines.fail(fmt::format("the script is past the limit of {} frames", limits::movie_records));
    if (run.frames > 0) runs_.push_back(run);
  }

  void repeat(const Repeat& block, const TextLines& lines) {
    const std::size_t end = runs_.size();
    for (int pass = 1; pass < block.count && block.first_run < end; ++pass) {
      for (std::size_t run = block.first_run; run < end; ++run) add(runs_[run], lines);
    }
  }

  // "Name: value" is a note that CelesteTAS keeps up to date, and has no bearing on the input.
  void pass_over(const std::string& command, std::string_view line, const TextLines& lines) {
    constexpr std::size_t most_named = 12;
    const auto end = command.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
    if (end != std::string::npos && end > 1 && command[end] == ':') return;
    if (end != std::string::npos || command.size() < 3 || command == "read" || command == "play") {
      lines.fail(fmt::format("{} is neither a command nor a count of up to {} frames with keys, as in 14,R,J",
                             in_quotes(line), longest_run));
    }
    if (passed_over_.size() < most_named) passed_over_.insert(command.substr(0, 40));
  }

  // A line's number, or the label on it.
  std::size_t line_of(std::string_view place, std::string_view text, const TextLines& lines) {
    if (const auto number = parse_integer(place); number && *number > 0)
      return static_cast<std::size_t>(*number);
    spend(text.size(), lines);
    for (TextLines search("", text); const auto raw = search.next();) {
      const std::string_view line = trimmed(*raw);
      if (line.starts_with('#') && trimmed(line.substr(1)) == place) return search.number();
    }
    lines.fail("there is no label " + in_quotes(place));
  }

  void spend(std::size_t bytes, const TextLines& lines) {
    bytes_ += bytes;
    if (bytes_ > limits::movie_bytes)
      lines.fail(fmt::format("Read and Play are past the limit of {} MiB in all", limits::movie_bytes >> 20));
  }

  // Links are followed before the path is judged.
  fs::path included_path(const File& from, std::string name, const TextLines& lines) const {
    if (folder_.empty()) lines.fail("Read needs the script's folder: give the script as a file");
    std::ranges::replace(name, '\\', '/');
    std::error_code trouble;
    const fs::path root = fs::canonical(folder_, trouble);
    for (const std::string& candidate : {name, name + ".tas"}) {
      fs::path path = fs::weakly_canonical(fs::absolute(from.folder / candidate, trouble), trouble);
      if (trouble || root.empty()) continue;
      if (std::ranges::mismatch(root, path).in1 != root.end()) {
        lines.fail(
            fmt::format("Read names {}, outside the script's folder: copy it there, and mend this line",
                        in_quotes(name)));
      }
      if (fs::is_regular_file(path, trouble)) return path;
    }
    lines.fail(fmt::format("Read names {}, but there is no such file", in_quotes(name)));
  }

  void include(const File& from, const std::vector<std::string_view>& words, const TextLines& lines) {
    if (movie_.files.size() == limits::tas_reads || depth_ == limits::tas_depth) {
      lines.fail(fmt::format("Read is past the limit of {} uses, {} deep: does a file read itself?",
                             limits::tas_reads, limits::tas_depth));
    }
    const fs::path path = included_path(from, std::string(words[1]), lines);
    const std::string name = printable(path.string());
    const std::string text = all_text(name, all_bytes(name, *open_file(path)));
    spend(text.size(), lines);
    movie_.files.push_back(path);
    ++depth_;
    read_part({name, path.parent_path(), text}, words.size() > 2 ? line_of(words[2], text, lines) : 1,
              words.size() > 3 ? line_of(words[3], text, lines) : std::string_view::npos);
    --depth_;
  }

  const std::string& folder_;
  Movie& movie_;
  std::vector<Run> runs_;
  std::set<std::string> passed_over_;
  std::size_t frames_ = 0;
  std::size_t bytes_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

bool is_tas_input(std::string_view line) {
  const auto run = run_of(trimmed(line));
  return run && run->held != 0 && line.find(',') != std::string_view::npos;
}

void read_tas(std::string_view text, const std::string& folder, Movie& movie) {
  movie.game = "celeste";
  movie.format = Movie::Format::tas;
  movie.record = Movie::Record::pad_read;
  Tas(folder, movie).read(text);
}

std::string tas_bytes(std::span<const Pad> inputs) {
  require_buttons(inputs, "UDLRJXG", "a .tas script");
  std::string text;
  for (std::size_t first = 0, end = 0; first < inputs.size(); first = end) {
    while (end < inputs.size() && end - first < longest_run && inputs[end] == inputs[first]) ++end;
    text += fmt::format("{:4}", end - first);
    for (const char letter : std::string_view("LRUDJXG")) {
      if (inputs[first].any(Pad::of({&letter, 1}).bits)) text += {',', letter};
    }
    text += '\n';
  }
  return text;
}

}  // namespace hbx
