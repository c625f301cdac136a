// A campaign's findings: one per cause, the smallest known.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "fuzz/campaign/folder.hpp"
#include "fuzz/minimize/minimize.hpp"

namespace hbx {

struct Finding {
  std::string path;
  std::string cause;
  std::string symptom;
  Size size;
};

// From the notes `cause` and `symptom` of its trace.
Finding finding_of(const std::string& path, const Trace& trace);

class Findings {
 public:
  // Whether a filed trace still shows its fault. One that does not stays in the folder, and is otherwise
  // ignored.
  using StillFails = std::function<bool(const Trace&)>;

  Findings(const Folder& folder, StillFails still_fails);

  // Takes in what other processes have filed or replaced.
  void rescan();

  const Finding* of_cause(const std::string& cause) const;
  // Whether this adds nothing: its cause is filed, or its symptom is, under several causes already.
  bool covers(const std::string& cause, const std::string& symptom) const;
  std::vector<Finding> open() const;

  // Files the trace unless a finding as small covers it, and removes larger ones of its cause. `draft` is the
  // path of an earlier form of it, which goes in any case. Returns the new path, if any.
  std::optional<std::string> file(const Trace& trace, const std::string& draft = "");

 private:
  const Folder& folder_;
  StillFails still_fails_;
  std::map<std::string, std::optional<Finding>> by_path_;  // nothing for one that is fixed or unreadable
};

}  // namespace hbx
