#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "fuzz/campaign/journal.hpp"
#include "model/registry.hpp"
#include "tests/support/shell.hpp"

namespace hbx::test {
namespace {

class Campaign : public ShellTest {
 protected:
  nlohmann::json report(const std::string& words) const {
    return nlohmann::json::parse(sh("hbx report --json " + words).out);
  }

  // Waits until a command succeeds.
  const std::string await =
      "await() { for n in {1..1200}; do eval \"$1\" 2>/dev/null >&2 && return; sleep 0.1; done; exit 99; }; ";
  const std::string siblings = "hbx fuzz sonic1 --against model:sonic2 --terrain never ";
};

TEST_F(Campaign, FindsWhatTellsTheSonicsApartAndFilesEachCauseOnce) {
  const Outcome outcome = sh(siblings + "--frames 400k --seed 1 -j 1 --out out");
  EXPECT_TRUE(exits(outcome, 1));
  EXPECT_TRUE(has(outcome.out, "Next: hbx diff out/findings/"));
  std::set<std::string> causes;
  const auto json = report("out");
  for (const auto& finding : json["findings"]) {
    causes.insert(finding["cause"].get<std::string>());
    EXPECT_EQ(finding["files"], 1);
    EXPECT_TRUE(exits(sh("hbx diff " + finding["path"].get<std::string>()), 1));
  }
  EXPECT_TRUE(causes.contains("spin-dash") &&
              (causes.contains("long-reach") || causes.contains("short-reach")))
      << outcome.out;
  // A name with a channel would mean that no rule told the two apart.
  for (const std::string& cause : causes) EXPECT_FALSE(has(cause, "."));
  EXPECT_EQ(causes.size(), json["findings"].size());
  EXPECT_TRUE(has(sh("hbx report out --subject model:sonic2").out, "0 open"));
}

TEST_F(Campaign, AModelAgainstItselfFindsNothing) {
  const Outcome outcome = sh("hbx fuzz smb1 --against model:smb1 --frames 40k --out out");
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_TRUE(has(outcome.out, "no findings"));
  // Each job stops with the case in hand, which has at most 2,400 frames.
  const auto json = report("out");
  EXPECT_GE(json["frames"], 40'000);
  EXPECT_LT(json["frames"], 40'000 + 2'400 * json["jobs"].get<int>());
  EXPECT_EQ(sh("ls out/findings").out, "");
}

TEST_F(Campaign, ASeedRepeatsExactlyAndAResumedRunGoesOn) {
  sh("for out in a b; do " + siblings + "--frames 30k --seed 3 -j 1 --out $out; done");
  EXPECT_TRUE(exits(sh("diff -r -x runs a b"), 0));
  const auto first = report("a");
  EXPECT_EQ(first["cases"], report("b")["cases"]);
  EXPECT_FALSE(first["findings"].empty());
  sh(siblings + "--frames 30k --seed 3 -j 1 --out a");
  const auto both = report("a");
  EXPECT_EQ(both["jobs"], 2);
  EXPECT_NEAR(both["frames"].get<double>(), 60'000 + 2'400, 2'400);
  EXPECT_GT(both["behaviours"], first["behaviours"]);
  EXPECT_TRUE(has(sh("hbx fuzz smb1 --against model:smb1 --out a").err, "holds a campaign of sonic1"));
}

TEST_F(Campaign, ALongRunKeepsASmallLogAndStillTellsOfNewBehaviour) {
  const Game& game = game_named("smb1");
  // Each frame has a combination of its own, until there have been so many.
  const auto run = [&](const std::string& name, int combinations) {
    const Folder campaign(folder / name, game);
    Journal journal(campaign, game, {});
    for (int frame = 0; frame < 200'000; ++frame) {
      RuleSet fired;
      for (int id = 0; id < 18; ++id) {
        if (((frame % combinations + 1) >> id & 1) != 0) fired.add(id);
      }
      journal.count(1, {fired});
    }
    journal.save(Seconds(8 * 3600), true);
    return report(name);
  };
  const auto learning = run("learning", 200'000);
  EXPECT_NEAR(learning["behaviours"].get<double>(), 200'000, 10'000);
  EXPECT_NEAR(learning["late_behaviours"].get<double>(), 50'000, 5'000);
  EXPECT_LT(std::stoi(sh("cat learning/runs/* | wc -c").out), 100'000);
  EXPECT_EQ(run("done", 100'000)["late_behaviours"], 0);
  EXPECT_EQ(run("few", 1000)["behaviours"], 1000);
}

TEST_F(Campaign, ASignalStopsItWithASummary) {
  const std::string script = "; " + await + "set -m; " + siblings +
                             "--out $signal & await 'ls $signal/findings/*'; kill -$signal $!; wait $!";
  for (const std::string signal : {"INT", "TERM"}) {
    const Outcome outcome = sh(("signal=" + signal).append(script));
    EXPECT_TRUE(exits(outcome, 1));
    EXPECT_TRUE(has(outcome.out, "Stopped after"));
  }
}

TEST_F(Campaign, KillingItLeavesWholeFindingsAndNoWorker) {
  const Outcome outcome = sh(await + "for pause in 0 0.05 0.3; do " + siblings + R"(-j 2 --out $PWD/out &
      await 'ls out/findings/*'; sleep $pause; kill -9 $!; wait $!; await '! pgrep -f "out $PWD/[o]ut"'
    done; hbx diff out/findings --subject model:sonic2)");
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_TRUE(exits(sh(siblings + "--frames 1k --out out"), 1));
}

TEST_F(Campaign, AFailedWriteIsTroubleAndTheNextRunGoesOn) {
  sh(siblings + "--frames 10k --seed 1 --out out");
  const Outcome outcome = sh("(ulimit -f 0; " + siblings + "--frames 10k --out out 2>&1) | cat");
  EXPECT_TRUE(exits(outcome, 2));
  EXPECT_TRUE(has(outcome.out, "cannot write"));
  EXPECT_TRUE(exits(sh("hbx diff out/findings --subject model:sonic2"), 0));
  EXPECT_TRUE(exits(sh(siblings + "--frames 1k --out out"), 1));
  EXPECT_TRUE(exits(sh("hbx report out"), 1));
}

TEST_F(Campaign, TwoMayShareAFolder) {
  sh("for seed in 1 2; do " + siblings + "--frames 40k --seed $seed -j 1 --out out & done; wait");
  const auto json = report("out");
  EXPECT_EQ(json["jobs"], 2);
  EXPECT_FALSE(json["findings"].empty());
  for (const auto& finding : json["findings"]) EXPECT_EQ(finding["files"], 1);
}

TEST_F(Campaign, WorkersUnderGnuParallelMergeByContent) {
  sh("HOME=$PWD parallel " + siblings + "--frames 20k --jobs 1 --seed {} --out worker-{} ::: 1 2");
  ASSERT_TRUE(exits(sh("hbx merge worker-* -o night"), 0));
  EXPECT_TRUE(has(sh("hbx merge worker-* -o night").out, "Added 0 files"));
  EXPECT_EQ(report("night")["frames"],
            report("worker-1")["frames"].get<int>() + report("worker-2")["frames"].get<int>());
  EXPECT_EQ(sh("ls night/findings").out, sh("ls worker-*/findings | grep zst | sort -u").out);
}

// The engine is the model, but with vx wrong whenever he goes left, and vy wrong in a jump at top speed.
TEST_F(Campaign, AShallowDifferenceNeitherFloodsNorHidesADeeperOne) {
  write("engine", R"(hbx serve smb1 | python3 -uc '
import sys
for line in sys.stdin:
    words = line.split()
    if words[0] == "columns":
        vx, vy, pace = (words.index(name) - 1 for name in ("vx", "vy", "fast_pace"))
    elif words[0][0] in "-0123456789":
        if float(words[vx]) < 0: words[vx] = str(float(words[vx]) - 1)
        if words[pace] == "40" and float(words[vy]) < -4: words[vy] = "9"
    print(" ".join(words))')");
  sh("hbx fuzz smb1 --subject 'exec:sh engine' --against model:smb1 --terrain never --frames 15k --seed 1 -j "
     "1 --out out");
  std::multiset<std::string> channels;
  const auto json = report("out");
  for (const auto& finding : json["findings"]) {
    const auto cause = finding["cause"].get<std::string>();
    channels.insert(cause.substr(cause.find('.') + 1));
  }
  EXPECT_EQ(channels, (std::multiset<std::string>{"vx", "vy"})) << json["findings"];
}

TEST_F(Campaign, ThePlainLibFuzzerBinaryCrashesAtADifference) {
  EXPECT_TRUE(exits(sh("HBX_GAME=sonic1 HBX_AGAINST=model:sonic1 hbx-libfuzzer -seed=1 -runs=300"), 0));
  const std::string differing = "export HBX_GAME=sonic1 HBX_AGAINST=model:sonic2; ";
  EXPECT_TRUE(has(sh(differing + "hbx-libfuzzer -seed=1 -runs=100000").err, "deadly signal"));
  EXPECT_TRUE(has(sh(differing + "hbx-libfuzzer crash-*").err, "# source: model sonic2"));
  EXPECT_TRUE(has(sh("hbx-libfuzzer").err, "set HBX_GAME"));
}

}  // namespace
}  // namespace hbx::test
