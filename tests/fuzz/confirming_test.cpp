// A difference that a stand-in shows must never be dropped because confirming it went wrong.
#include "fuzz/campaign/audit.hpp"
#include "fuzz/campaign/difference_objective.hpp"
#include "model/registry.hpp"
#include "tests/support/shell.hpp"

namespace hbx::test {
namespace {

// Its x is always a pixel off, and so is its stand-in's. It misbehaves on its first few cases.
class Emulated final : public Source {
 public:
  enum class Lapse : u8 { crashes, agrees };

  Emulated(Lapse lapse, int lapses) : lapse_(lapse), lapses_(lapses) {}

  const SourceInfo& info() const override { return info_; }
  std::unique_ptr<Source> fast() const override { return std::make_unique<Emulated>(lapse_, 0); }

 private:
  Frames run(const Case& setup, Detail detail) override {
    const bool lapses = lapses_-- > 0;
    if (lapses && lapse_ == Lapse::crashes) throw Trouble("it crashed");
    const Frames right = ModelSource(*info_.game).play(setup, detail);
    Frames frames{.channels = right.channels, .figures = right.figures, .end = right.end};
    if (!lapses) frames.figures.front() += 1;
    return frames;
  }

  SourceInfo info_{.name = "an emulator", .game = &game_named("testcart")};
  Lapse lapse_;
  int lapses_;
};

class Confirming : public ShellTest {
 protected:
  // Gives the verdict of a campaign that checks this many frames. Its first case has 24.
  Verdict verdict_after(std::uint64_t frames, Emulated reference) const {
    ModelSource subject(*reference.info().game);
    const Folder out(folder / "out", *reference.info().game);
    const CampaignOptions options{SourceRecord::of("", subject), SourceRecord::of("rom:game", reference)};
    const auto work = [&](Job& job) {
      DiffExecutor executor(out.game(), subject, reference);
      fuzz_differences({out, options, Terrain::never, {}}, executor, job);
    };
    const JobWatcher nobody{[](const Tally&, Seconds) {}, [](const std::string&) {}};
    EXPECT_EQ(run_jobs(1, {.frames = frames}, work, nobody).error, "");
    return audit_run(out, options, subject).verdict();
  }
};

TEST_F(Confirming, ACrashEachTimeIsNotJudged) {
  EXPECT_EQ(verdict_after(3, {Emulated::Lapse::crashes, 100}), Verdict::not_judged);
}

TEST_F(Confirming, ACrashByChanceStillGivesTheFinding) {
  EXPECT_EQ(verdict_after(1, {Emulated::Lapse::crashes, 1}), Verdict::different);
}

// Before it blames the stand-in, the fuzzer plays a case from rest and then from its window.
TEST_F(Confirming, AStandInsMistakeDoesNotHideTheNextDifference) {
  EXPECT_EQ(verdict_after(25, {Emulated::Lapse::agrees, 2}), Verdict::different);
}

}  // namespace
}  // namespace hbx::test
