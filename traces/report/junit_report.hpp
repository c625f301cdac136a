// Verdicts as JUnit XML, which CI systems show as test results.
#pragma once

#include <string>

#include "traces/diff/diff.hpp"

namespace hbx {

struct JunitCase {
  enum class Result : u8 { pass, failure, error, skipped };

  Result result = Result::pass;
  std::string xml{};
};

JunitCase junit_case(const TraceDiff& result);
JunitCase junit_error(const std::string& path, const std::string& message);
JunitCase junit_skipped(const std::string& path, const std::string& reason);

class JunitReport {
 public:
  void add(const JunitCase& one);
  std::string xml() const;

 private:
  std::string cases_;
  std::size_t tests_ = 0;
  std::size_t failures_ = 0;
  std::size_t errors_ = 0;
  std::size_t skipped_ = 0;
};

}  // namespace hbx
