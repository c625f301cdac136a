// A ratchet for CI: this run's JSON is set against that of an earlier run, and only what got worse fails.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "traces/report/json_report.hpp"
#include "traces/report/style.hpp"

namespace hbx {

// A mark says how well one named thing did, such as a trace or a move.
struct Mark {
  std::string name;
  std::vector<double>
      losses;  // The mark is worse if any of these has risen, and else better if any has fallen.
  std::string text;
};

class Baseline {
 public:
  // Gives the marks in one object of a command's JSON. It may throw nlohmann's errors at other JSON.
  using MarksOf = std::vector<Mark> (*)(const Json&);

  // Reads the JSON objects in a file. Throws Error if they are not that command's.
  Baseline(std::string path, MarksOf marks_of);

  void add(const Json& now);
  bool worse() const { return !worse_.empty(); }
  // Lists what got worse or better, and counts the rest. Throws Error if the runs have no name in common.
  std::string text(const Style& style) const;

 private:
  std::string path_;
  MarksOf marks_of_;
  std::map<std::string, Mark> before_;  // Each is taken out when this run gives its name.
  std::vector<std::string> worse_;
  std::vector<std::string> better_;
  std::size_t unchanged_ = 0;
  std::size_t new_ = 0;
};

}  // namespace hbx
