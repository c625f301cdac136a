// The model `fighters` against its brute-force reference. Neither is checked against the game.
#include "tests/support/shell.hpp"

namespace hbx::test {
namespace {

class Fighters : public ShellTest {
 protected:
  const std::string reference = "'exec:python3 \"$SOURCE/tests/fighters/brute_force.py\"'";
};

TEST_F(Fighters, FuzzingFindsNoDifferenceFromTheReference) {
  const Outcome outcome = sh("hbx fuzz fighters --frames 2k --seed 1 -j 1 --out out --against " + reference);
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_TRUE(has(outcome.out, "Checked 2,"));
}

TEST_F(Fighters, TheReferenceGivesItsRecordingsAgain) {
  EXPECT_TRUE(exits(sh("hbx diff $SOURCE/corpora/fighters -j 1 --subject " + reference), 0));
}

}  // namespace
}  // namespace hbx::test
