#include "traces/support/ask_child.hpp"

#include "model/error.hpp"

namespace hbx {

std::string answer_of_child(const std::function<std::string()>& answer, const std::string& subject,
                            Seconds patience) {
  constexpr char success = '+';
  constexpr char failure = '-';
  Child child([&](const Link& parent) {
    try {
      parent.send(success + answer());
    } catch (const Error& error) {
      parent.send(failure + std::string(error.what()));
    }
  });
  const auto reply = child.link().receive(patience);
  if (!reply) throw Error(subject + " " + child.finish());
  if (reply->starts_with(failure)) throw Error(reply->substr(1));
  return reply->substr(1);
}

}  // namespace hbx
