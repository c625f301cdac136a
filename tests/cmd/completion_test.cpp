// Bash completion, by typing into an interactive bash.
#include "tests/support/shell.hpp"

namespace hbx::test {
namespace {

class Completion : public ShellTest {
 protected:
  // The command line after these keys, as the shell then splits it, with | after each word.
  std::string typed(const std::string& keys) const {
    const std::string to_line_start = "\001";
    write(".keys", ". \"$SOURCE/cmd/completion.bash\"\n" + keys + to_line_start + "printf '%s|' \n");
    return sh("INPUTRC=/dev/null HISTFILE= TERM=dumb setsid -w bash --norc -i <.keys").out;
  }

  const std::string insert_all = "\033*";
};

TEST_F(Completion, Subcommands) {
  EXPECT_EQ(typed("hbx mini\t"), "hbx|minimize|");
  EXPECT_EQ(typed("hbx --v\t"), "hbx|--version|");
  const std::string all = typed("hbx " + insert_all);
  EXPECT_TRUE(has(all, "|diff|"));
  EXPECT_TRUE(has(all, "|serve|"));
  EXPECT_FALSE(has(all, "|hbx|"));  // from the examples
}

TEST_F(Completion, EachSubcommandHasItsOwnOptions) {
  EXPECT_EQ(typed("hbx fuzz smb1 --ag\t"), "hbx|fuzz|smb1|--against|");
  EXPECT_EQ(typed("hbx minimize --outp\t"), "hbx|minimize|--output|");
  EXPECT_EQ(typed("hbx serve --ag\t"), "hbx|serve|--ag|");
}

TEST_F(Completion, GamesWhereOneIsDue) {
  write("castle.csv", "");
  EXPECT_EQ(typed("hbx fuzz cas\t"), "hbx|fuzz|castlevania|");
  EXPECT_EQ(typed("hbx fuzz --subject 'exec:my engine' -j 1 cas\t"),
            "hbx|fuzz|--subject|exec:my engine|-j|1|castlevania|");
  EXPECT_EQ(typed("hbx record --witnesses cas\t"), "hbx|record|--witnesses|castlevania|");
  EXPECT_EQ(typed("hbx diff a --rig cas\t"), "hbx|diff|a|--rig|castlevania|");
  EXPECT_EQ(typed("hbx rules smb1 cas\t"), "hbx|rules|smb1|castle.csv|");
  EXPECT_EQ(typed("hbx fuzz smb1 cas\t"), "hbx|fuzz|smb1|cas|");
}

TEST_F(Completion, Sources) {
  write("my game.nes", "");
  EXPECT_EQ(typed("hbx replay --on mo\tsonic3\t"), "hbx|replay|--on|model:sonic3k|");
  EXPECT_EQ(typed("hbx replay --on=mo\tsonic3\t"), "hbx|replay|--on=model:sonic3k|");
  EXPECT_EQ(typed("hbx replay --on 'model:sonic3\t"), "hbx|replay|--on|model:sonic3k|");
  EXPECT_EQ(typed("hbx replay --on r\tmy\t"), "hbx|replay|--on|rom:my game.nes|");
}

TEST_F(Completion, FilesAndFolders) {
  ASSERT_TRUE(exits(sh("mkdir night && touch 'night run.zst'"), 0));
  EXPECT_EQ(typed("hbx diff a night\\ \t"), "hbx|diff|a|night run.zst|");
  EXPECT_EQ(typed("hbx fuzz --out ni\t"), "hbx|fuzz|--out|night/|");
  EXPECT_EQ(typed("hbx fuzz --seed ni\t"), "hbx|fuzz|--seed|ni|");
}

}  // namespace
}  // namespace hbx::test
