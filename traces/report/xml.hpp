// Text within XML.
#pragma once

#include <string>
#include <string_view>

namespace hbx {

// Escapes a text for an element or an attribute. What XML cannot hold is replaced.
std::string xml_text(std::string_view text);

}  // namespace hbx
