// The parts of the trace format that real levels need.
#include <gmock/gmock.h>

#include "model/registry.hpp"
#include "traces/diff/comparison.hpp"
#include "traces/format/reader.hpp"
#include "traces/format/writer.hpp"
#include "traces/sources/model_source.hpp"

namespace hbx {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

std::string falling(const std::string& event, const std::string& vy = "-4") {
  return "# hbx-trace: 2\n# game: testcart\n# state: grace=0\n# tile: 16\n# origin: 0 0\n# row: ....\n"
         "frame,record,input,event,x,y,vy\n0,7,,,20,20,0\n1,8,," +
         event + ",20,20.5," + vy + "\n2,10,,,20,17,-3.5\n";
}

Comparison against_model(const std::string& text) {
  const Trace trace = parse_trace(text);
  return compare(trace.frames, ModelSource(*trace.setup.game).play(trace.setup), {}, trace.setup.events);
}

TEST(Version2, AnEventActsAfterTheStepAndItsFiguresAreNotCompared) {
  const Comparison comparison = against_model(falling("bounce vy=-4"));
  EXPECT_EQ(comparison.verdict(), Verdict::same);
  EXPECT_EQ(comparison.compared(comparison.channels()[1]), 2);
  EXPECT_EQ(comparison.compared(comparison.channels()[2]), 1);
  EXPECT_EQ(comparison.events().at("bounce"), 1);
  EXPECT_EQ(against_model(falling("")).first.value().frame, 1);
  EXPECT_EQ(against_model(falling("bounce vy=-3")).first.value().frame, 2);
}

TEST(Version2, ARowThatContradictsItsEventIsNotJudged) {
  EXPECT_EQ(against_model(falling("bounce vy=-4", "1")).verdict(), Verdict::not_judged);
}

TEST(Version2, AnEventSetsOnlyTheFieldsThatItsGameDeclares) {
  for (const auto& [event, message] : {std::pair{"bounce y=3", "trace:9: the event bounce may not set 'y'"},
                                       {"spring vy=-4", "unknown event 'spring'"},
                                       {"vy=-4", "comes before any event's name"},
                                       {"bounce vy=up", "'up' is not a number"},
                                       {"bounce patch=1", "may not set 'patch'"}}) {
    const std::string text = falling(event);
    EXPECT_THAT([&] { parse_trace(text); }, ThrowsMessage<Error>(HasSubstr(message)));
  }
}

TEST(Version2, RecordsAndEventsReadBackAsWritten) {
  const std::string text = falling("bounce vy=-1 bounce vy=-4");
  const Trace trace = parse_trace(text);
  EXPECT_EQ(trace.frames.records, (std::vector<u32>{7, 8, 10}));
  EXPECT_EQ(trace.frames.channels, (std::vector<std::string>{"x", "y", "vy"}));
  EXPECT_EQ(trace_text(trace), text);
}

TEST(Version2, ALevelReadsBackAsWritten) {
  Case setup{&game_named("sonic1"), 0, Stage(16, 0, 0, 40, 10)};
  setup.set("x", 100);
  setup.set("y", 100);
  EXPECT_THAT(trace_text(as_trace(setup)), StartsWith("# hbx-trace: 1\n"));
  Stage& stage = setup.stage;
  stage.add_second_layer();
  for (int n = 0; n < 400; ++n) {
    const Shape shape{.angle = static_cast<u8>(n), .heights = {static_cast<i8>(n / 256)}};
    stage.set({n % 40, n / 40, n % 2, stage.tile_for(shape)});
  }
  stage.set_zones({{0, {-16, 32, 64, 48}, 5}});
  stage.set_patches({{{3, 4, 1, Stage::solid}, {4, 4, 1, stage.cell(38, 9)}, {0, 0, 0, Stage::empty}}, {}});
  const std::string text = trace_text(as_trace(setup));
  EXPECT_THAT(text, StartsWith("# hbx-trace: 2\n"));
  EXPECT_EQ(parse_trace(text).setup.stage, stage);
}

}  // namespace
}  // namespace hbx
