// What a campaign was run with. Each file that it keeps carries this in a note, so the file can be judged
// again in the same way wherever it is copied or merged.
#pragma once

#include <memory>
#include <string>

#include "traces/diff/comparison.hpp"
#include "traces/sources/open.hpp"

namespace hbx {

// A source as a campaign remembers it.
struct SourceRecord {
  std::string option{};  // This is the command line's word for it. Files of format 1 may lack it.
  std::string name{};
  std::string rom_sha1{};
  std::string model{};  // If the source is a built-in model, this is its game's id.

  static SourceRecord of(const std::string& option, const Source& source);

  // A ROM is known by its hash and emulator wherever it lies, and an engine by its command.
  bool is(const SourceRecord& other) const;
  // Only a built-in model is ever played on a file's word. For any other source this gives nothing.
  std::unique_ptr<Source> open_model() const;
};

struct CampaignOptions {
  SourceRecord subject{};
  SourceRecord reference{};  // This is empty under --find.
  std::string find{};        // This is what --find looks for, and is empty in a search for differences.
  CompareOptions compare{};
  SourceOptions sources{};

  // Throws Error if the trace's note is damaged.
  static CampaignOptions of(const Trace& trace);
  void add_to(Notes& notes) const;

  // Whether both look for the same thing in the same sources.
  bool same_pair(const CampaignOptions& other) const;
  bool same_comparison(const CampaignOptions& other) const;
  // Gives "SUBJECT against REFERENCE" or "SUBJECT with --find PROPERTY".
  std::string pair_text() const;
  // Gives the command that shows the fault in a finding of `game`.
  std::string command_for(const std::string& path, const Game& game) const;
};

// Gives a path as one word of a suggested command.
std::string path_word(const std::string& path);

}  // namespace hbx
