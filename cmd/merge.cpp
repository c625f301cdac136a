#include <fmt/format.h>

#include "cmd/command.hpp"
#include "fuzz/campaign/merge.hpp"
#include "fuzz/campaign/options.hpp"
#include "model/error.hpp"
#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

class Merge final : public Command {
 public:
  Usage usage() override {
    return {"merge",
            "Join campaigns of one game, by the content of their files",
            "  hbx merge worker-* -o night && hbx report night",
            {{"DIR", "", &inputs_, "Campaigns' folders, which are left as they are", true},
             {"-o,--output", "DIR", &output_, "A new campaign folder, or one to add to", true}}};
  }

  ExitStatus run() override {
    const std::vector<Folder> folders(inputs_.begin(), inputs_.end());
    const Game& game = folders.front().game();
    for (const Folder& folder : folders) {
      if (&folder.game() == &game) continue;
      throw Error(fmt::format("{} is of {}, but {} is of {}", folder.path(), folder.game().id,
                              inputs_.front(), game.id));
    }
    const Folder joint(output_, game);
    const std::size_t copied = merge_campaigns(folders, joint);
    fmt::print("Added {} to {}, which holds {}\nNext: hbx report {}\n", counted(copied, "file"),
               printable(output_), counted(joint.files(Folder::findings).size(), "finding"),
               path_word(output_));
    return exit_same;
  }

 private:
  std::vector<std::string> inputs_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> commands::merge() { return std::make_unique<Merge>(); }

}  // namespace hbx
