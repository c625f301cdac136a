// What a search from a trace's frame has learned, kept in the campaign's folder so that other jobs and later
// runs go on from there. The file is only ever added to, a line at a time.
#pragma once

#include <string>
#include <vector>

#include "fuzz/campaign/fuzzer.hpp"
#include "fuzz/find/restrictions.hpp"

namespace hbx {

// On this frame of a run, with the model at (x, y), the subject did something else. An enemy is the usual
// cause.
struct Upset {
  std::size_t frame;
  int x;
  int y;
};

class Checkpoint {
 public:
  // These are the margins that searches try, in px.
  static constexpr std::array margins{16, 6, 2};

  explicit Checkpoint(const Campaign& campaign);

  // Takes in what other jobs have added.
  void read();
  // Both throw Error.
  void add_upset(const Upset& upset);
  void add_width(std::size_t width);

  // This is the widest beam that a route's search has finished with, or 0.
  std::size_t width() const { return width_; }
  // Gives a hazard for each upset that reaches `margin` px from its place, and half as many frames from its
  // time.
  std::vector<Hazard> hazards(int margin) const;

 private:
  void append(const std::string& line);

  std::string path_;
  std::size_t width_ = 0;
  std::vector<Upset> upsets_;
};

}  // namespace hbx
