// Has the subject play what a --find has found on the model.
#pragma once

#include <optional>
#include <set>

#include "fuzz/campaign/checkpoint.hpp"
#include "fuzz/find/query.hpp"

namespace hbx {

class Confirmation {
 public:
  Confirmation(Fuzzer& fuzzer, const Query& query, Source& subject);

  // If the subject shows the property too, this gives its trace, ready to be filed. If not, it sets the
  // model's trace aside, and adds the place and time at which the two part to the checkpoint. Throws Error or
  // Trouble.
  std::optional<Trace> confirm(const Case& setup, const std::string& cause);

  // Gives the smallest form of a run from the query's start that keeps clear of the hazards and shows the
  // property in the same way. Only its script changes.
  Case tidy(const Case& setup, const std::vector<Hazard>& hazards);

  // This is the case that the subject is playing, if any.
  const Case* current_case() const { return current_ ? &*current_ : nullptr; }
  Checkpoint& checkpoint() { return checkpoint_; }

 private:
  Trace trace_on(Source& source, const Case& setup, const std::string& cause) const;

  Fuzzer& fuzzer_;
  const Query& query_;
  Source& subject_;
  Notes notes_;
  Checkpoint checkpoint_;
  std::optional<Case> current_;
  std::set<std::string> unconfirmed_;
};

}  // namespace hbx
