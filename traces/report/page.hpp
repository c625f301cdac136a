// A page is one self-contained HTML file about any number of traces. Its size is bounded: all but the first
// few are listed without a drawing, and past a further limit they are only counted.
#pragma once

#include <array>
#include <atomic>
#include <string>
#include <vector>

#include "model/fixed.hpp"

namespace hbx {

class Page {
 public:
  static constexpr std::size_t most_drawings = 40;
  static constexpr std::size_t most_drawn_bytes = std::size_t{8} << 20;
  static constexpr std::size_t most_entries = 1000;  // This limit is for each tone.

  // Entries are listed in this order of their tones, and get room for drawings in this order too.
  enum class Tone : u8 { bad, neutral, good };

  struct Entry {
    Tone tone = Tone::neutral;
    std::string label{};  // a word, such as "differs"
    std::string name{};
    std::string summary{};
    std::string drawing{};  // from drawing_of(), if there is one
  };

  // Says whether there may still be room for a drawing of this tone. Any thread may call it.
  bool has_room(Tone tone) const { return !group(tone).full; }
  void add(Entry entry);

  // Each fact is a name and a text.
  std::string html(const std::string& title, const std::vector<std::vector<std::string>>& facts = {}) const;

 private:
  struct Room {
    std::size_t drawings = 0;
    std::size_t bytes = 0;

    bool spent() const { return drawings >= most_drawings || bytes >= most_drawn_bytes; }
    bool take(const std::string& drawing);
  };
  struct Group {
    std::vector<Entry> entries;
    std::size_t unlisted = 0;
    Room room;
    std::atomic<bool> full = false;
  };

  const Group& group(Tone tone) const { return groups_.at(static_cast<std::size_t>(tone)); }

  std::array<Group, 3> groups_;
};

}  // namespace hbx
