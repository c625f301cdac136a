#include "traces/report/xml.hpp"

#include "traces/support/text.hpp"

namespace hbx {

std::string xml_text(std::string_view text) {
  const auto barred_from_xml = [](char32_t code) {
    return (code < U' ' && code != U'\n') || code == U'\uFFFE' || code == U'\uFFFF';
  };
  std::string safe;
  for (const char letter : with_replacements(text, barred_from_xml)) {
    switch (letter) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      default: safe += letter;
    }
  }
  return safe;
}

}  // namespace hbx
