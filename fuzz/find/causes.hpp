// Names a sighting by its kind and by the rule that let him in, such as wall-clip.foot-in-wall.
#pragma once

#include "fuzz/find/property.hpp"
#include "fuzz/search/rarity.hpp"

namespace hbx {

class Causes {
 public:
  explicit Causes(const Game& game);

  // Of the rules on his way in, it takes the one that is rarest in a fixed sample of ordinary play.
  std::string name(const Sighting& sighting) const;

 private:
  const Game& game_;
  Rarity rarity_;
};

}  // namespace hbx
