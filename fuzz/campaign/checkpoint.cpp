#include "fuzz/campaign/checkpoint.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <filesystem>
#include <fstream>

#include "traces/support/text.hpp"

namespace hbx {

Checkpoint::Checkpoint(const Campaign& campaign) {
  const std::string search = campaign.options.pair_text();
  path_ = fmt::format("{}/searches/{:016x}.txt", campaign.folder.path(),
                      XXH3_64bits(search.data(), search.size()));
  read();
}

// A line that is damaged is passed over, since the search can learn it again.
void Checkpoint::read() {
  constexpr int largest = 1 << 29;
  upsets_.clear();
  std::ifstream file(path_);
  for (std::string line; std::getline(file, line);) {
    std::vector<int> numbers;
    for (const std::string_view word : words_of(trimmed(line))) {
      if (const auto number = parse_integer(word); number > -largest && number < largest)
        numbers.push_back(*number);
    }
    if (numbers.empty() || numbers[0] <= 0) continue;
    const auto first = static_cast<std::size_t>(numbers[0]);
    if (line.starts_with("width ")) width_ = std::max(width_, first);
    if (line.starts_with("upset ") && numbers.size() == 3) upsets_.push_back({first, numbers[1], numbers[2]});
  }
}

void Checkpoint::add_upset(const Upset& upset) {
  append(fmt::format("upset {} {} {}\n", upset.frame, upset.x, upset.y));
}

void Checkpoint::add_width(std::size_t width) {
  if (width > width_) append(fmt::format("width {}\n", width));
}

void Checkpoint::append(const std::string& line) {
  std::error_code reported_below;
  std::filesystem::create_directory(std::filesystem::path(path_).parent_path(), reported_below);
  if (!(std::ofstream(path_, std::ios::app) << line << std::flush))
    throw Error("cannot write " + printable(path_));
  read();
}

std::vector<Hazard> Checkpoint::hazards(int margin) const {
  std::vector<Hazard> hazards;
  hazards.reserve(upsets_.size());
  for (const auto& [frame, x, y] : upsets_) {
    // Soon after the start he cannot yet have got far out of the way.
    const int reach = std::min(margin, static_cast<int>(frame / 2));
    const auto frames = static_cast<std::size_t>(reach / 2);
    hazards.push_back({{x - reach, y - reach, 2 * reach + 1, 2 * reach + 1}, frame - frames, frame + frames});
  }
  return hazards;
}

}  // namespace hbx
