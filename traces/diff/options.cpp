#include "traces/diff/options.hpp"

#include <fmt/format.h>

#include "model/error.hpp"
#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

struct Amount {
  std::string channel;  // It is empty for a bare number.
  double size;
};

std::vector<Amount> amounts_in(std::string_view text, const char* usage) {
  std::vector<Amount> amounts;
  for (const std::string& item : list_items(text)) {
    const auto equals = item.find('=');
    const bool named = equals != std::string::npos;
    const std::string channel = named ? lower_case(trimmed(item.substr(0, equals))) : "";
    const double size = parse_ratio(item.substr(named ? equals + 1 : 0)).value_or(-1);
    // A second bare number is more likely a decimal comma, as in 0,5, than a change of mind.
    const bool repeated = std::ranges::count(amounts, channel, &Amount::channel) > 0;
    if (size < 0 || (named && channel.empty()) || repeated) throw Error(usage);
    amounts.push_back({channel, size});
  }
  return amounts;
}

std::vector<std::string> items_of(const std::map<std::string, double>& amounts) {
  std::vector<std::string> items;
  items.reserve(amounts.size());
  for (const auto& [channel, size] : amounts) items.push_back(fmt::format("{}={}", channel, size));
  return items;
}

}  // namespace

void read_channels(std::string_view text, CompareOptions& into) {
  for (const std::string& name : list_items(text)) into.channels.push_back(lower_case(name));
}

void read_tolerances(std::string_view text, CompareOptions& into) {
  const char* usage = "--tolerance is a number, 0 or more, or one for each channel, as in x=2,vx=0.1";
  for (const auto& [channel, size] : amounts_in(text, usage)) {
    if (channel.empty() && !into.tolerances.empty())
      throw Error("--tolerance: put the number for all channels first, as in 0.5,x=2");
    (channel.empty() ? into.tolerance : into.tolerances[channel]) = size;
  }
}

void read_resolutions(std::string_view text, CompareOptions& into) {
  const char* usage = "--resolution gives a step for each channel, as in x=1,vx=1/16; 0 is exact";
  for (const auto& [channel, size] : amounts_in(text, usage)) {
    if (channel.empty()) throw Error(usage);
    into.resolutions[channel] = size;
  }
}

std::string tolerances_text(const CompareOptions& options) {
  std::vector<std::string> items = items_of(options.tolerances);
  if (options.tolerance != 0) items.insert(items.begin(), fmt::format("{}", options.tolerance));
  return joined(items, ",");
}

std::string resolutions_text(const CompareOptions& options) {
  return joined(items_of(options.resolutions), ",");
}

std::string arguments_of(const CompareOptions& options) {
  const auto argument = [](std::string_view name, const std::string& value) {
    return value.empty() ? "" : fmt::format(" {} {}", name, shell_word(value));
  };
  return argument("--channels", joined(options.channels, ",")) +
         argument("--tolerance", tolerances_text(options)) +
         argument("--resolution", resolutions_text(options)) + (options.partial ? " --partial" : "");
}

}  // namespace hbx
