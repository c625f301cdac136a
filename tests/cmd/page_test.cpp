// The files of --html and --junit.
#include <nlohmann/json.hpp>

#include "tests/support/shell.hpp"
#include "traces/report/style.hpp"

namespace hbx::test {
namespace {

class Pages : public ShellTest {
 protected:
  void SetUp() override {
    ASSERT_TRUE(
        exits(sh("zstd -dc $SOURCE/corpora/smb1/001.zst >real.csv && "
                 "awk -F, -v OFS=, -v CONVFMT=%.17g '$1 == 57 {$3 += 0.0625} 1' real.csv >edited.csv"),
              0));
  }

  nlohmann::json data_of(const std::string& name) const {
    const std::string page = read(name);
    const std::size_t begin = page.find('>', page.find("<script id=\"data\"")) + 1;
    return nlohmann::json::parse(page.substr(begin, page.find("</script", begin) - begin));
  }

  Outcome browse(const std::string& arguments) const {
    return sh("python3 $SOURCE/tests/support/browse.py " + arguments);
  }
};

TEST_F(Pages, OpensOnTheFirstDifferenceAndStepsWithTheArrowKeys) {
  ASSERT_TRUE(exits(sh("hbx diff real.csv edited.csv --html page.html"), 1));
  const Outcome outcome = browse(
      "page.html text:#frame 'text:.differs *' text:.rule key:ArrowRight text:#frame "
      "'text:.differs *' 'js:byId(\"scrubber\").focus()' key:ArrowLeft key:ArrowLeft text:#frame "
      "key:Shift+ArrowRight text:#frame key:End key:ArrowRight text:#frame key:f text:#frame key:n text:h1");
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_EQ(outcome.out,
            "57\nx|297.1875|297.125|-0.0625\nslow-from-run|fast-pace|accelerate-right|stand\n"
            "58\n\nNone\n56\n66\n600\n57\nmatch real.csv\n");
}

TEST_F(Pages, TextFromATraceStaysText) {
  const std::string markup = "</script><img src=x onerror=alert(1)><!--<script>]]>&amp;'{{data}}";
  const std::string path = "<" + markup.substr(1) + "\xFF\x01\xEF\xBF\xBF.csv";
  std::string trace = "# hbx-trace: 1\n# game: smb1\n# tile: 16\n# origin: 0 32\n# row: ...\n# row: ###\n";
  for (const std::string& key : {std::string("source"), std::string("rom-sha1"), std::string("end"), markup})
    trace.append("# ").append(key).append(": ").append(key == "end" ? "<img>" : markup).append("\n");
  write("odd.csv", trace + "frame,input,x,y," + markup + "\n0,,16,16,1\n1,,17,16,1\n");
  for (const std::string key : {"game", "player", "tile", "origin", "row", "shape", "state", "object"}) {
    std::string bad = trace;
    if (const auto given = bad.find("# " + key + ":"); given != std::string::npos)
      bad.insert(given + 2, "no-");
    write("bad-" + key + ".csv",
          bad.append("# ").append(key).append(": ").append(markup).append("\nframe,input,x,y\n0,,16,16\n"));
  }
  const std::string name = shell_word(path);
  ASSERT_TRUE(exits(sh("mkdir '<' && cp odd.csv " + name + " && hbx show " + name + " -o p.svg"), 0));
  ASSERT_TRUE(exits(sh("hbx diff " + name + " bad-*.csv --html p.html --junit p.xml"), 2));

  const Outcome page = browse(
      "p.html text:#name text:#sources 'text:#figures th' key:n text:#summary "
      "'js:document.querySelectorAll(\"img, script\").length'");
  EXPECT_TRUE(exits(page, 0));
  for (const std::string& part :
       {markup + "�", "expected" + markup, "|" + markup, std::string("'</script><img"), std::string("\n2\n")})
    EXPECT_TRUE(has(page.out, part));
  const Outcome xml = sh(R"(python3 -c 'import xml.etree.ElementTree as E
for name in "p.svg", "p.xml":
  for e in E.parse(name).iter(): print("TAG", e.tag.split("}")[-1], e.get("name"), e.text)')");
  EXPECT_TRUE(exits(xml, 0));
  EXPECT_TRUE(has(xml.out, "TAG title None " + markup));
  EXPECT_TRUE(has(xml.out, "TAG testcase " + markup));
  EXPECT_FALSE(has(xml.out, "TAG img"));
}

TEST_F(Pages, DrawsAgainstAnotherTraceALogAndAnEngine) {
  ASSERT_TRUE(exits(sh("grep -v '^#' real.csv | cut -d, -f1,3,4 >log.csv"), 0));
  for (const char* other : {"--with real.csv", "--with log.csv", "--subject 'exec:hbx serve smb1'"}) {
    ASSERT_TRUE(exits(sh(std::string("hbx diff edited.csv --html page.html ") + other), 1));
    const auto drawing = data_of("page.html")["entries"][0]["drawing"];
    EXPECT_EQ(drawing["first"]["row"], 57) << other;
    EXPECT_EQ(drawing["runs"][1]["model"]["lent"], true) << other;
    EXPECT_EQ(drawing["runs"][1]["model"]["posed"].size(), 601) << other;
  }
}

TEST_F(Pages, AModelLendsNothingOnceItHasPartedFromTheRun) {
  ASSERT_TRUE(exits(sh("awk -F, -v OFS=, '$1 == 57 {$3 += 5} 1' real.csv | hbx diff - --html page.html"), 1));
  const auto runs = data_of("page.html")["entries"][0]["drawing"]["runs"];
  EXPECT_EQ(runs[0]["model"]["posed"].size(), 57);
  EXPECT_EQ(runs[1]["model"]["posed"].size(), 601);
}

TEST_F(Pages, ALongTraceMakesASmallPage) {
  ASSERT_TRUE(exits(
      sh("{ sed '/^0,/q' real.csv | cut -d, -f1-4; seq -f %.0f,,, 204800; } | hbx replay - >long.csv && "
         "awk -F, -v OFS=, '$1 == 150000 {$3 += 1} 1' long.csv >late.csv"),
      0));
  ASSERT_TRUE(exits(sh("hbx diff long.csv late.csv --html page.html"), 1));
  EXPECT_LT(read("page.html").size(), 500'000);
  const auto entries = data_of("page.html")["entries"];
  EXPECT_EQ(entries[0]["drawing"]["base"], 149'100);
  EXPECT_EQ(entries[0]["drawing"]["first"]["row"], 900);
  EXPECT_EQ(entries[1]["drawing"]["base"], 203'000);
  EXPECT_TRUE(has(sh("hbx show long.csv --from 9000").out, "frames 9,000 to 19,000 of 204,800"));
}

TEST_F(Pages, MismatchesAreDrawnFirstAndTheRestListed) {
  ASSERT_TRUE(exits(sh("hbx diff $(printf 'real.csv %.0s' {1..45}) edited.csv --html page.html"), 1));
  const auto entries = data_of("page.html")["entries"];
  ASSERT_EQ(entries.size(), 46);
  EXPECT_EQ(entries[0]["name"], "edited.csv");
  for (std::size_t n = 0; n < entries.size(); ++n) EXPECT_EQ(entries[n]["drawing"].is_object(), n < 40) << n;
}

TEST_F(Pages, ReportDrawsEachCause) {
  ASSERT_TRUE(
      exits(sh("hbx fuzz sonic1 --against model:sonic2 --frames 20k --jobs 1 --seed 1 --out night"), 1));
  ASSERT_TRUE(exits(sh("hbx report night --html open.html"), 1));
  const auto page = data_of("open.html");
  EXPECT_EQ(page["facts"][0][0], "causes");
  ASSERT_FALSE(page["entries"].empty());
  for (const auto& entry : page["entries"]) {
    EXPECT_EQ(entry["label"], "open");
    EXPECT_TRUE(entry["drawing"]["first"].is_object());
  }
  ASSERT_TRUE(exits(sh("hbx report night --subject model:sonic2 --html fixed.html"), 0));
  EXPECT_EQ(data_of("fixed.html")["entries"][0]["label"], "fixed");
}

TEST_F(Pages, JunitHasAFailureForAMismatchAndAnErrorForABadFile) {
  ASSERT_TRUE(exits(sh("mkdir empty; hbx diff real.csv edited.csv missing.csv empty --junit out.xml"), 2));
  const Outcome outcome = sh(R"(python3 -c 'import xml.etree.ElementTree as E
suite = E.parse("out.xml").getroot()[0]
print(*map(suite.get, ["tests", "failures", "errors"]))
for case in suite: print(case.get("classname"), case.get("name"), *[part.tag for part in case])')");
  EXPECT_EQ(
      outcome.out,
      "4 1 2\nhbx empty error\nhbx.smb1 real.csv\nhbx.smb1 edited.csv failure\nhbx missing.csv error\n");
  EXPECT_TRUE(has(read("out.xml"), "message=\"edited.csv: differs at frame 57 of 600 in x"));
}

TEST_F(Pages, NoTraceIsWrittenOver) {
  const std::string before = read("real.csv");
  for (const char* arguments :
       {"real.csv --html real.csv", "edited.csv --with real.csv --junit ./real.csv",
        "--html real.csv edited.csv", "real.csv --html out --junit ./out", "real.csv --html -"}) {
    EXPECT_TRUE(exits(sh(std::string("hbx diff ") + arguments), 2)) << arguments;
  }
  EXPECT_EQ(read("real.csv"), before);
  EXPECT_TRUE(exits(sh("for n in 1 2; do hbx diff . --html p.html --junit p.xml; done"), 1));
}

}  // namespace
}  // namespace hbx::test
