// `model:ID`: a built-in model.
#pragma once

#include "model/playback.hpp"
#include "traces/sources/source.hpp"

namespace hbx {

class ModelSource final : public Source {
 public:
  explicit ModelSource(const Game& game);

  const SourceInfo& info() const override { return info_; }
  Case paused() const override;

 private:
  Frames run(const Case& setup, Detail detail) override;

  SourceInfo info_;
  std::optional<Playback> playback_;
};

}  // namespace hbx
