#include "traces/format/reader.hpp"

#include <zstd.h>

#include <cmath>
#include <functional>
#include <map>

#include "model/error.hpp"
#include "model/random.hpp"
#include "tests/support/shell.hpp"
#include "traces/format/writer.hpp"

namespace hbx::test {
namespace {

const std::string header =
    "# hbx-trace: 1\n# game: smb1\n# source: by hand\n# player: big\n# tile: 16\n# origin: 0 32\n"
    "# row: ......\n# row: ######\n";
const std::string table = "frame,input,x,y,vx\n0,,40,16,0\n1,R,40.0625,16,0.07421875\n2,LA,39.5,12,-0.5\n";
const std::string clean = header + table;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::string packed(const std::string& text) {
  std::string bytes(ZSTD_compressBound(text.size()), 0);
  bytes.resize(ZSTD_compress(bytes.data(), bytes.size(), text.data(), text.size(), 1));
  return bytes;
}

std::string widened(const std::string& text, bool big_endian) {
  std::string wide;
  for (const char letter : text) wide += big_endian ? std::string{0, letter} : std::string{letter, 0};
  return wide;
}

std::string error_of(const std::string& bytes) {
  try {
    parse_trace(bytes);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Reader, GivesTheCaseAndItsFigures) {
  const Trace trace = parse_trace(clean);
  EXPECT_EQ(trace.setup.game->id, "smb1");
  EXPECT_EQ(trace.setup.player, 1);
  EXPECT_EQ(trace.setup.stage.cells(), u"......######");
  EXPECT_EQ(trace.setup.get("x"), 40);
  EXPECT_EQ(trace.setup.inputs, (std::vector<Pad>{Pad::right, Pad::left | Pad::a}));
  EXPECT_EQ(trace.frames.figures, (std::vector<double>{40, 16, 0, 40.0625, 16, 0.07421875, 39.5, 12, -0.5}));
  EXPECT_EQ(trace_text(trace), clean);
}

TEST(Reader, ReadsWhatScriptsAndSpreadsheetsWriteAsTheCleanFile) {
  const std::string semicolons = replaced(replaced(table, ",", ";"), ".", ",");
  const std::map<std::string, std::string> variants{
      {"CRLF", replaced(clean, "\n", "\r\n")},
      {"CR", replaced(clean, "\n", "\r")},
      {"no last line end", clean.substr(0, clean.size() - 1)},
      {"BOM", "\xEF\xBB\xBF" + clean},
      {"UTF-16LE", "\xFF\xFE" + widened(replaced(clean, "\n", "\r\n"), false)},
      {"UTF-16BE", "\xFE\xFF" + widened(clean, true)},
      {"a stray byte in a comment", "# caf\xE9\n" + clean},
      {"zstd with padding", packed(clean) + std::string(100'000, 0)},
      {"blank lines", replaced(clean, "\n", "\n\n  \n") + ",,,,\n"},
      {"comments", clean + "#TODO\n#####\n#3,R,1,2,3\n# the end!\n"},
      {"spaces", replaced(replaced(clean, ",", " , "), "\n", " \n ")},
      {"quoted cells", header + '"' + replaced(replaced(table, ",", "\",\""), "\n", "\"\n\"") + '"'},
      {"letter case",
       replaced(replaced(replaced(clean, "frame,input,x", "Frame,INPUT,X"), "game: smb1", "Game: SMB1"), "LA",
                "al")},
      {"tabs", replaced(clean, ",", "\t")},
      {"decimal commas", header + semicolons},
      {"padded header", replaced(header, "\n", ";;;;\n") + semicolons},
      {"quoted header", replaced(replaced(header, "\n", "\",,,,\n"), "# ", "\"# ") + table},
      {"titles", "My run, take 2\n" + header + "World 1-1,,,,\n" + table},
      {"exponent and sign", replaced(clean, "0.07421875", "+7.421875E-02")},
      {"zstd", packed(clean)},
      {"several zstd frames", packed(clean.substr(0, 50)) + packed("") + packed(clean.substr(50))},
  };
  for (const auto& [name, text] : variants) {
    ASSERT_EQ(error_of(text), "no error") << name;
    EXPECT_EQ(trace_text(parse_trace(text)), clean) << name;
  }
}

TEST(Reader, TakesColumnsInAnyOrderAndEmptyCellsAsNotRecorded) {
  const Trace trace = parse_trace(header + "y,remark,input,x,frame\n16,start,,40,0\n,hop!,A,41,1\n");
  EXPECT_EQ(trace.frames.figure(1, "x"), 41);
  EXPECT_TRUE(std::isnan(trace.frames.figure(1, "y")));
  EXPECT_EQ(trace.setup.inputs, std::vector<Pad>{Pad::a});
}

TEST(Reader, LaysTheStateLineOverRest) {
  const Trace trace = parse_trace(header + "# state: facing=2 pace=30\n# mood: fine\n" + table);
  EXPECT_EQ(trace.setup.get("pace"), 30);
  EXPECT_EQ(trace.note("mood"), "fine");
  EXPECT_TRUE(has(trace_text(trace), "# state: facing=2 pace=30\n"));
}

TEST(Reader, ReadsBackANanAndAColumnOfZeros) {
  const std::string text = header + "frame,input,x,y,touch\n0,,40,16,0\n1,R,nan,-inf,0\n";
  EXPECT_EQ(trace_text(parse_trace(text)), text);
}

TEST(Reader, ANoteIsNoFormulaInASpreadsheet) {
  Trace trace = parse_trace(clean);
  trace.notes = {{"source", "a,=1+1;@b,\"-c,'+d"}};
  EXPECT_TRUE(has(trace_text(trace), "# source: a,'=1+1;'@b,'\"-c,''+d\n"));
  EXPECT_EQ(parse_trace(trace_text(trace)).notes, trace.notes);
}

TEST(Reader, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "trace:1: the file is empty"},
      {table, "trace:1: this is not an hbx trace"},
      {header, "trace:8: the file ends with no table"},
      {header + "frame,input,x,y\n", "trace:9: the table has no row 0"},
      {replaced(clean, "trace: 1", "trace: 3"), "trace:1: format version 3 is later"},
      {replaced(clean, "smb1", "zelda"), "trace:2: unknown game 'zelda'"},
      {replaced(clean, "big", "fiery"), "trace:4: unknown player 'fiery'"},
      {replaced(clean, "tile: 16", "tile: 8"), "trace:5: the tiles of smb1 are 16 px"},
      {replaced(clean, "######", "###Z##"), "trace:8: unknown tile 'Z' in column 4"},
      {replaced(clean, "######", "#####"), "trace:8: this row has 5 tiles"},
      {header + "# state: wings=1\n" + table, "trace:9: smb1 has no state field 'wings'"},
      {header + "# state: footing=7\n" + table, "trace:9: footing cannot start at 7"},
      {replaced(clean, "0,,40", "0,,"), "trace:10: row 0 gives no x"},
      {replaced(clean, "0,,40", "0,,1e30"), "trace:10: x cannot start at"},
      {replaced(clean, "1,R,", "1,Q,"), "trace:11: unknown button 'Q'"},
      {replaced(clean, "1,R,", "1,X,"), "trace:11: unknown button 'X'"},
      {replaced(clean, "40.0625", "40.0.6"), "trace:11: bad number '40.0.6' in column x"},
      {replaced(clean, "40.0625", "#REF!"), "trace:11: bad number '#REF!'"},
      {clean + "#N/A,#N/A,#N/A,#N/A,#N/A\n", "trace:13: bad frame number '#N/A'"},
      {clean + "#NV,,1,2,3\n", "trace:13: bad frame number '#NV'"},
      {clean + "#N/A\n", "trace:13: this row has 1 cells"},
      {widened(clean, false), "UTF-16 with no byte order mark"},
      {replaced(clean, "40.0625", "-"), "trace:11: bad number '-'"},
      {replaced(clean, "40.0625", "\"1,040\""), "trace:11: bad number '1,040'"},
      {replaced(clean, "40.0625", "40,0625"), "trace:11: this row has 6 cells"},
      {replaced(clean, "2,LA", "3,LA"), "trace:12: the row of frame 2 is missing"},
      {replaced(clean, "2,LA", "1,LA"), "trace:12: frame 1 is repeated"},
      {clean.substr(0, clean.size() - 8), "trace:12: the file is truncated"},
      {clean + clean, "trace:13: a second trace begins here"},
      {packed(clean) + "rubbish", "corrupt zstd data"},
      {header + std::string(70'000, 'x'), "trace:9: the line is longer than the limit"},
      {header + std::string(30'000, '\n') + table, "the header is past the limit"},
      {clean + std::string(1'000'001, '\n'), "blank or comment lines"},
      {replaced(clean, "......", std::string(20'000, '.')), "trace:7: the stage is past the limit"},
  };
  for (const auto& [text, message] : cases) EXPECT_TRUE(has(error_of(text), message));
}

TEST(Reader, RefusesZstdCutAnywhere) {
  const std::string bytes = packed(clean);
  for (std::size_t size = 4; size < bytes.size(); ++size)
    EXPECT_TRUE(has(error_of(bytes.substr(0, size)), "truncated"));
}

TEST(Reader, PlainRowsParseAsTheLibraryParsesThem) {
  Random random(1);
  std::string rows = "frame,input,x,y\n0,,40,16\n";
  std::vector<double> expected{40, 16};
  for (int frame = 1; frame < 2000; ++frame) {
    const std::string digits = std::to_string(random.next()).substr(0, 1 + random.index(18));
    const std::string number =
        (random.one_in(2) ? "-" : "") + std::to_string(random.below(5000)) + "." + digits;
    rows.append(std::to_string(frame)).append(",,").append(number).append(",").append(digits).append("\n");
    expected.insert(expected.end(), {std::stod(number), std::stod(digits)});
  }
  EXPECT_EQ(parse_trace(header + rows).frames.figures, expected);
}

TEST(Reader, KeepsShapeLinesThroughASpreadsheet) {
  const std::string text = trace_text(read_trace(source_path("corpora/sonic2/terrain/004.zst")));
  EXPECT_EQ(trace_text(parse_trace(replaced(text, ",", "\t"))), text);
  EXPECT_EQ(trace_text(parse_trace(replaced(text, "\n#", ",,\n#"))), text);
}

}  // namespace
}  // namespace hbx::test
