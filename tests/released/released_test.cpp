// What hbx 0.1 wrote, and the programs that its manual showed, still work.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/shell.hpp"

namespace hbx::test {
namespace {

class Released : public ShellTest {
 protected:
  void SetUp() override {
    ASSERT_TRUE(exits(sh("cp -r $SOURCE/tests/released/* . && cp tutorial_engine.py engine.py"), 0));
  }

  nlohmann::json report(const std::string& words) const {
    return nlohmann::json::parse(sh("hbx report --json " + words).out);
  }

  // Each key that the release printed has the value that it had. Later keys may have been added.
  void expect_as_released(const std::string& campaign) const {
    const auto now = report(campaign).flatten();
    const auto then = nlohmann::json::parse(read(campaign + ".json")).flatten();
    for (const auto& [key, value] : then.items()) EXPECT_EQ(now.value(key, nlohmann::json()), value) << key;
    EXPECT_EQ(report(campaign)["findings"].size(), then.unflatten()["findings"].size());
  }

  const std::map<std::string, std::string> runs{
      {"clip-campaign", "smb1 --find clip"},
      {"engine-campaign", "testcart --subject exec:./engine.py --against model:testcart"},
      {"sonic-campaign", "sonic1 --against model:sonic2"}};
};

TEST_F(Released, CampaignsOpenWithTheSameReport) {
  for (const auto& [campaign, words] : runs) {
    expect_as_released(campaign);
    EXPECT_TRUE(exits(sh("hbx report " + campaign), 1));
  }
}

TEST_F(Released, CampaignsMergeWithNothingLost) {
  for (const auto& [campaign, words] : runs) {
    EXPECT_TRUE(exits(
        sh("c=" + campaign + "; mv $c old && hbx merge old old -o $c && diff -r old $c && rm -r old"), 0));
    expect_as_released(campaign);
  }
}

TEST_F(Released, CampaignsResumeWithTheirFindingsAndTheirLog) {
  for (const auto& [campaign, words] : runs) {
    const auto before = report(campaign);
    const Outcome outcome =
        sh(fmt::format("c={}; hbx fuzz --frames 1 --seed 1 -j 1 --out $c {}", campaign, words));
    EXPECT_TRUE(exits(outcome, 1));
    for (const auto& finding : before["findings"]) EXPECT_TRUE(has(outcome.out, finding["cause"]));
    const auto after = report(campaign);
    EXPECT_EQ(after["jobs"], 2);
    EXPECT_GT(after["frames"], before["frames"]);
    EXPECT_EQ(after["sources"], before["sources"]);
  }
}

TEST_F(Released, TheTutorialsEngineDiffersUntilItIsMended) {
  const std::string diff = "hbx diff $SOURCE/corpora/testcart/001.zst --subject exec:./engine.py";
  const std::string report = "hbx report engine-campaign --subject exec:./engine.py";
  EXPECT_TRUE(exits(sh(diff), 1));
  EXPECT_TRUE(has(sh(report).out, "3 open, 0 fixed"));
  sh("sed -i '/self.move(stage)/{h;d}; /self.pull_down(buttons)/G' engine.py");
  EXPECT_TRUE(exits(sh(diff), 0));
  EXPECT_TRUE(exits(sh(report), 0));
  EXPECT_TRUE(
      exits(sh("hbx fuzz --frames 5k --seed 1 -j 1 --out engine-campaign " + runs.at("engine-campaign")), 0));
}

TEST_F(Released, TheLibraryExampleStillBuildsAndRuns) {
  EXPECT_TRUE(exits(sh("$BUILD/released_library_example"), 0));
}

}  // namespace
}  // namespace hbx::test
