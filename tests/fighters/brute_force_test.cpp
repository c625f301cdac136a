// The model `fighters` against its brute-force reference. Neither is checked against the game.
#include <nlohmann/json.hpp>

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
  const auto report = nlohmann::json::parse(sh("hbx report out --json").out);
  EXPECT_GE(report["frames"], 2000);
  EXPECT_EQ(report["findings"].size() + report["doubts"].size(), 0);
  EXPECT_EQ(report["unreached_rules"], nlohmann::json::array());
}

TEST_F(Fighters, TheReferenceGivesItsRecordingsAgain) {
  const Outcome outcome = sh("hbx diff $SOURCE/corpora/fighters -j 1 --json --subject " + reference);
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'),
            std::stoi(sh("find $SOURCE/corpora/fighters -name '*.zst' | wc -l").out));
}

// The first test could not fail if the reference were deaf to its cases, or if nothing were compared.
TEST_F(Fighters, AWrongFigureInTheReferenceIsFound) {
  write("wrong", R"(python3 "$SOURCE/tests/fighters/brute_force.py" | sed -uE '40~1s/^(-?[0-9.]+) /\11 /')");
  EXPECT_TRUE(exits(sh("hbx diff $SOURCE/corpora/fighters -j 1 --subject 'exec:sh wrong'"), 1));
}

}  // namespace
}  // namespace hbx::test
