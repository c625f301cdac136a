#include "traces/report/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "model/error.hpp"
#include "traces/format/whole_file.hpp"
#include "traces/support/text.hpp"

namespace hbx {

Baseline::Baseline(std::string path, MarksOf marks_of) : path_(std::move(path)), marks_of_(marks_of) {
  std::istringstream text(all_text(path_, all_bytes(path_, *open_file(path_))));
  try {
    for (Json object; !(text >> std::ws).eof();) {
      text >> object;
      for (const Mark& mark : marks_of_(object)) before_.emplace(mark.name, mark);
    }
  } catch (const Json::exception&) {
    throw Error(path_ + ": --baseline takes the --json output of an earlier run of the same command");
  }
  if (before_.empty()) throw Error(path_ + ": the baseline is empty. Was it also this run's output file?");
}

void Baseline::add(const Json& now) {
  // The JSON goes through its text, as the baseline did, which changes names that are not UTF-8.
  for (const Mark& mark : marks_of_(Json::parse(json_line(now)))) {
    const auto earlier = before_.extract(mark.name);
    if (!earlier) {
      ++new_;
    } else if (const Mark& before = earlier.mapped(); mark.losses == before.losses) {
      ++unchanged_;
    } else {
      const bool better = std::ranges::equal(mark.losses, before.losses, std::less_equal());
      (better ? better_ : worse_)
          .push_back(printable(fmt::format("{}: {}; was {}", mark.name, mark.text, before.text)));
    }
  }
}

std::string Baseline::text(const Style& style) const {
  if (worse_.empty() && better_.empty() && unchanged_ == 0) {
    throw Error(fmt::format("{}: the baseline has nothing of this run; its first name is {}", path_,
                            in_quotes(before_.begin()->first)));
  }
  std::string text;
  for (const std::string& line : worse_) text += style.bad("worse:") + "   " + line + '\n';
  for (const std::string& line : better_) text += style.good("better:") + "  " + line + '\n';
  for (const auto& [name, mark] : before_) text += "gone:    " + printable(name) + '\n';
  return text + fmt::format("Since {}: {} worse, {} better, {} unchanged{}{}\n", printable(path_),
                            worse_.size(), better_.size(), unchanged_,
                            new_ == 0 ? "" : fmt::format(", {} new", new_),
                            before_.empty() ? "" : fmt::format(", {} gone", before_.size()));
}

}  // namespace hbx
