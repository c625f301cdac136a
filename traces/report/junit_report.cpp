#include "traces/report/junit_report.hpp"

#include <fmt/format.h>

#include "traces/report/text_report.hpp"
#include "traces/report/xml.hpp"

namespace hbx {
namespace {

std::string test_case(const std::string& group, const std::string& path, const std::string& inner) {
  return fmt::format("    <testcase classname=\"{0}\" name=\"{1}\" file=\"{1}\"{2}\n", xml_text(group),
                     xml_text(path), inner.empty() ? "/>" : ">\n      " + inner + "\n    </testcase>");
}

}  // namespace

JunitCase junit_case(const TraceDiff& result) {
  const std::string group = "hbx." + result.game->id;
  const std::string line = xml_text(headline(result, {}));
  if (result.match()) {
    const bool whole = result.comparison.left_out().empty() && result.notes.empty();
    return {JunitCase::Result::pass,
            test_case(group, result.path, whole ? "" : "<system-out>" + line + "</system-out>")};
  }
  const bool differs = result.comparison.verdict() == Verdict::different;
  return {
      differs ? JunitCase::Result::failure : JunitCase::Result::error,
      test_case(group, result.path,
                fmt::format(R"(<{0} type="{1}" message="{2}">{3}</{0}>)", differs ? "failure" : "error",
                            differs ? "mismatch" : "not judged", line, xml_text(text_report(result, {}))))};
}

JunitCase junit_error(const std::string& path, const std::string& message) {
  return {JunitCase::Result::error,
          test_case("hbx", path,
                    fmt::format(R"(<error type="trouble" message="{0}">{0}</error>)", xml_text(message)))};
}

JunitCase junit_skipped(const std::string& path, const std::string& reason) {
  return {JunitCase::Result::skipped,
          test_case("hbx", path, fmt::format(R"(<skipped message="{}"/>)", xml_text(reason)))};
}

void JunitReport::add(const JunitCase& one) {
  cases_ += one.xml;
  ++tests_;
  if (one.result == JunitCase::Result::failure) ++failures_;
  if (one.result == JunitCase::Result::error) ++errors_;
  if (one.result == JunitCase::Result::skipped) ++skipped_;
}

std::string JunitReport::xml() const {
  const std::string counts =
      fmt::format(R"(tests="{}" failures="{}" errors="{}")", tests_, failures_, errors_) +
      (skipped_ == 0 ? "" : fmt::format(R"( skipped="{}")", skipped_));
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite name="hbx diff" {0}>
{1}  </testsuite>
</testsuites>
)",
                     counts, cases_);
}

}  // namespace hbx
