// These are the options of `hbx fuzz` that go with --find.
#pragma once

#include "cmd/command.hpp"
#include "fuzz/campaign/findings.hpp"
#include "fuzz/find/query.hpp"
#include "traces/sources/open.hpp"

namespace hbx {

struct FindOptions {
  std::string start;
  std::string at;
  std::string goal;
  std::vector<std::string> avoid;
  std::vector<std::string> forbid;
  std::string movie;
  std::string from;
  std::string memory;
};

Options find_options(FindOptions& into);

// `find` is the value of --find; there is no query if it is empty. Throws Error if the options do not go
// together.
std::optional<Query> query_of(const std::string& find, const FindOptions& options, const Game& game,
                              const CompareOptions& compare);
// Opens the source that must confirm what is found from a start. Throws Error if it cannot get to that start.
std::unique_ptr<Source> open_subject_from(const StartPoint& start, const FindOptions& options,
                                          const std::string& name, const SourceOptions& sources);
// Gives the last lines of a search from a start: what its best finding saves, and what to do with it.
std::string advice_on(const Finding& best, const Query& query, const FindOptions& options);
// Gives the bytes that a route's search may take. Throws Error.
std::size_t memory_of(const FindOptions& options);

}  // namespace hbx
