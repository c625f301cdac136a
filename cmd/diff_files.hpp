// These are the files that `hbx diff` writes beside its report, for --html and --junit.
#pragma once

#include "cmd/command.hpp"
#include "traces/report/batch_summary.hpp"
#include "traces/report/junit_report.hpp"
#include "traces/report/page.hpp"

namespace hbx {

// Checks an option that names an HTML or XML file. Throws Error if writing it would overwrite anything but an
// earlier HTML or XML file.
void check_markup_file(const std::string& option, const std::string& path,
                       const std::vector<std::string>& inputs);

class DiffFiles {
 public:
  // A part is what the files will say of one trace. It is empty if neither file is asked for.
  struct Part {
    Page::Entry entry{};
    JunitCase test{};
  };

  Options options();
  // Throws Error if writing either file would overwrite an input, or a file of another kind.
  void check(std::vector<std::string> traces, const std::vector<std::string>& other_inputs) const;

  // Any thread may call it.
  Part part_of(const TraceDiff& result) const;
  void add(const Part& part);
  void add_trouble(const std::string& path, const std::string& message);
  void add_skipped(const std::string& path, const std::string& label, const std::string& reason);
  void write(const BatchSummary& summary) const;

 private:
  std::string html_;
  std::string junit_;
  Page page_;
  JunitReport tests_;
  std::size_t parts_ = 0;
};

}  // namespace hbx
