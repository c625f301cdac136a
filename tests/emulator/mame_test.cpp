// MAME as a program: finding it, what it leaves behind, and how it ends.
#include "tests/support/shell.hpp"

namespace hbx::test {
namespace {

const std::string on_mame = R"( --jobs 1 --subject mame:"$BUILD"/testcart.nes)";
const std::string diff_witnesses = R"(hbx diff "$SOURCE"/corpora/testcart/witnesses)" + on_mame;

class Mame : public ShellTest {
 protected:
  // Has hbx start MAME through a script, which first runs `commands`.
  std::string wrapped(const std::string& commands) const {
    write("wrapper", "#!/bin/bash\nPATH=$PATH:/usr/games\n[ \"$1\" = -version ] || { " + commands +
                         "; }\nexec mame \"$@\"\n");
    return "chmod +x wrapper; export HBX_MAME=./wrapper HERE=$PWD; ";
  }

  // Leaves a campaign running as $hbx, once its MAME, $mame, has started and lost its scratch folder.
  std::string campaign_under_way(const std::string& options) const {
    return wrapped(R"(echo $$ >"$HERE"/mame.pid)") +
           "hbx fuzz testcart --against model:testcart --out campaign " + options + on_mame + R"( & hbx=$!
           for _ in {1..1200}; do
             [ -s mame.pid ] && mame=$(<mame.pid) && [[ $(readlink /proc/$mame/cwd) = *deleted* ]] && break
             sleep 0.05
           done
           )";
  }
};

TEST_F(Mame, PassesLeftAndRightOn) {
  EXPECT_TRUE(exits(sh(R"(hbx diff "$SOURCE"/corpora/testcart/opposing)" + on_mame), 0));
}

TEST_F(Mame, LeavesNoFiles) {
  const Outcome outcome =
      sh("mkdir -p empty/{home,temp,work} && cd empty/work && HOME=$PWD/../home TMPDIR=$PWD/../temp " +
         diff_witnesses + " >&2 && find .. -mindepth 2");
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_EQ(outcome.out, "");
}

// MAME is stopped first, so that it cannot leave of its own accord.
TEST_F(Mame, DiesWithHbx) {
  EXPECT_TRUE(exits(sh(campaign_under_way("--time 100s") + R"(
    kill -STOP $mame && kill -KILL $hbx || exit 2
    for _ in {1..200}; do
      grep -qs '^State:.[^ZX]' /proc/$mame/status || exit 0
      sleep 0.05
    done
    kill -KILL $mame
    exit 1)"),
                    0));
}

TEST_F(Mame, ACampaignKeepsTheCaseOfACrashAndGoesOn) {
  const Outcome outcome = sh(campaign_under_way("--frames 500 --seed 1") + "kill -KILL $mame; wait $hbx");
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_TRUE(has(outcome.out, "no findings"));
  EXPECT_TRUE(has(sh("cat campaign/trouble/*").out, "crashed (Killed)"));
}

TEST_F(Mame, ItsLastWordsAreShownIfItDoesNotStart) {
  const Outcome outcome = sh(wrapped("echo 'no such driver'; exit 5") + diff_witnesses);
  EXPECT_TRUE(exits(outcome, 2));
  EXPECT_TRUE(has(outcome.err, "exited with status 5\n  no such driver"));
}

TEST_F(Mame, AnotherProgramIsRefused) {
  EXPECT_TRUE(
      has(sh("HBX_MAME=./absent " + diff_witnesses).err, "HBX_MAME is './absent', which is no program"));
  EXPECT_TRUE(has(sh("HBX_MAME=false " + diff_witnesses).err, "does not answer -version as MAME does"));
}

TEST_F(Mame, AConsoleThatNeedsABootRomIsRefused) {
  write("game.sfc", std::string(4096, 0));
  const Outcome outcome = sh(R"(hbx diff "$SOURCE"/corpora/smw/001.zst --subject mame:game.sfc --rig smw)");
  EXPECT_TRUE(exits(outcome, 2));
  EXPECT_TRUE(has(outcome.err, "boot ROM: use rom:FILE"));
}

}  // namespace
}  // namespace hbx::test
