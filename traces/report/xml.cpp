#include "traces/report/xml.hpp"

#include "traces/report/json_report.hpp"

namespace hbx {

std::string xml_text(std::string_view text) {
  std::string safe;
  for (const char letter : valid_utf8(text)) {
    switch (letter) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      default: safe += static_cast<unsigned char>(letter) < ' ' && letter != '\n' ? '?' : letter;
    }
    // U+FFFE and U+FFFF are no characters of XML's, and become U+FFFD.
    if (safe.ends_with("\xEF\xBF\xBE") || safe.ends_with("\xEF\xBF\xBF")) safe.back() = '\xBD';
  }
  return safe;
}

}  // namespace hbx
