// Several subcommands share these options and helpers.
#pragma once

#include <string_view>

#include "cmd/command.hpp"
#include "fuzz/generate/generator.hpp"
#include "traces/diff/comparison.hpp"
#include "traces/sources/open.hpp"

namespace hbx {

Options source_options(SourceOptions& into);
Options compare_options(CompareOptions& into);
Option jobs_option(int& into);
Option terrain_option(std::string& into);

// Gives the number of cores that this process may use, if `given` is 0.
int job_count(int given);

Terrain terrain_of(const std::string& text);
// Reads a seed, or draws a fresh one for an empty text.
std::uint64_t seed_of(const std::string& text);

// Reads a time such as 90, 10s, 5m, 1h30m or 2d. Throws Error.
double seconds_of(const std::string& text);
// Reads a count such as 5000, 100k, 5M or 1G. Throws Error.
std::uint64_t count_of(const std::string& text);
// Reads the value of a movie's --from, and gives nothing for an empty text. Throws Error.
std::optional<int> first_record_of(const std::string& text);

// Prints "hbx: message" to standard error, with any characters that could control a terminal replaced.
void complain(std::string_view message) noexcept;

}  // namespace hbx
