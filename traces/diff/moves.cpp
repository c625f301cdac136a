#include "traces/diff/moves.hpp"

#include <algorithm>
#include <cmath>

#include "model/playback.hpp"
#include "traces/diff/path.hpp"

namespace hbx::movement {
namespace {

// The greatest number from `low` to `high` that passes a test which all smaller ones pass, or `low - 1`.
int greatest(int low, int high, const std::function<bool(int)>& passes) {
  while (low <= high) {
    const int middle = low + (high - low) / 2;
    if (passes(middle)) {
      low = middle + 1;
    } else {
      high = middle - 1;
    }
  }
  return low - 1;
}

// Later scripts are timed by what earlier ones showed of the same source, never by a model.
class Meter {
 public:
  Meter(const Track& track, Source& source)
      : track_(track),
        source_(source),
        moveset_(track.game().moveset),
        body_(track.body()),
        tile_(track.tile()),
        floor_(track.floor_row()),
        forward_(Pad::right | moveset_.run.bits),
        forward_jump_(forward_.bits | moveset_.jump.bits),
        run_up_(track.flat()),
        results_{&track, source.info()} {}

  Measurements measure() && {
    standing();
    if (moveset_.run != Pad{}) gait("walk", Pad::right);
    gait("run", forward_);
    braking();
    jumps();
    air_control();
    ledge();
    early_jump();
    widest_gap();
    highest_wall();
    lowest_roof();
    wall();
    ceiling();
    for (const Moveset::Move& move : moveset_.moves) own_move(move);
    return std::move(results_);
  }

 private:
  static constexpr int settled = Track::settling_frames;
  static constexpr int longest_grace = 16;  // frames
  static constexpr int longest_flight = 180;

  void begin(std::string_view move) { results_.moves.push_back({std::string(move)}); }

  // Rounding hides float noise, and keeps every 1/4096 of a pixel apart.
  void add(std::string_view name, Unit unit, std::optional<double> value) {
    constexpr double steps_per_unit = 1e4;
    if (value) value = std::round(*value * steps_per_unit) / steps_per_unit + 0.0;
    if (value && !std::isfinite(*value)) value.reset();
    results_.moves.back().figures.push_back({std::string(name), unit, value});
  }

  const Run& play(const Course& course) {
    Move& move = results_.moves.back();
    try {
      return move.runs.emplace_back(source_, course.setup());
    } catch (const Error& error) {
      throw Error("in the move '" + move.name + "': " + error.what());
    }
  }
  void show(const Run& run, int frame) {
    results_.scenes.push_back({results_.moves.back().name, run, frame});
  }

  double front(double x) const { return x + body_.x + body_.width; }
  Box above_floor(int column, int width, int height) const {
    return {column, floor_ - height, width, height};
  }

  void standing() {
    begin("standing");
    const Run& run = play(track_.flat());
    sink_ = run.y(settled) - track_.standing_y(floor_);
    add("shift in x", Unit::pixels, run.x(settled) - track_.start_x());
    add("shift in y", Unit::pixels, sink_);
  }

  void gait(std::string_view name, Pad buttons) {
    constexpr int frames = 300;
    constexpr int steady_frames = 48;
    constexpr double near_enough = 0.999;
    begin(name);
    const Run& run = play(track_.flat().holding(buttons, frames));
    const int last = run.last();
    const int tail = std::clamp((last - settled) / 2, 1, steady_frames);
    const Cycle top = cycle_of([&](int frame) { return run.dx(frame); }, last, tail)
                          .value_or(Cycle{tail, (run.x(last) - run.x(last - tail)) / tail});
    const auto at_top_speed = [&](int frame) {
      return run.x(frame + top.frames - 1) - run.x(frame - 1) >= near_enough * top.speed * top.frames;
    };
    // A first step may be as fast as the run, and have a pause after it.
    const int reached = first_frame(settled + 1, last, [&](int frame) {
                          return at_top_speed(frame) && at_top_speed(frame + top.frames);
                        }).value_or(last);
    add("top speed", Unit::speed, top.speed);
    add("frames to top speed", Unit::frames, reached - settled);
    add("distance to top speed", Unit::pixels, run.x(reached) - run.x(settled));

    // The run-up leaves most of the track for what follows it.
    constexpr int frames_at_top_speed = 12;
    const double farthest = track_.start_x() + (track_.end_x() - track_.start_x()) / 3.0;
    const int wanted = reached + frames_at_top_speed;
    const int end =
        first_frame(settled, wanted, [&](int frame) { return run.x(frame) > farthest; }).value_or(wanted);
    run_up_ = track_.flat().holding(buttons, end - settled);
    run_up_x_ = std::clamp<double>(pixel(run.x(end)), track_.start_x(), farthest + tile_);
    if (buttons == Pad::right) walk_up_ = run_up_;
  }

  void add_stop(const Run& run, int from) {
    const std::optional<int> stop = stopping_frame(run, from);
    add("frames", Unit::frames, stop ? std::optional(*stop - from) : std::nullopt);
    add("distance", Unit::pixels, stop ? std::optional(run.x(*stop) - run.x(from)) : std::nullopt);
  }

  void braking() {
    const int from = run_up_.frames();
    begin("stop");
    add_stop(play(run_up_.holding({}, 200)), from);
    begin("skid");
    const Run& run = play(run_up_.holding(Pad::left | moveset_.run.bits, 60));
    const int turn = peak_frame(from, run.last(), [&](int frame) { return run.x(frame); });
    add("frames", Unit::frames, turn - from);
    add("distance", Unit::pixels, run.x(turn) - run.x(from));
  }

  // These three give nothing for a jump that never lands.
  static std::optional<double> height(const Run& run, const std::optional<Flight>& flight) {
    return flight ? std::optional(run.y(flight->start) - run.y(flight->apex)) : std::nullopt;
  }
  static std::optional<double> length(const Run& run, const std::optional<Flight>& flight) {
    return flight ? std::optional(run.x(flight->landing) - run.x(flight->start)) : std::nullopt;
  }
  static std::optional<double> air_time(const std::optional<Flight>& flight) {
    return flight ? std::optional<double>(flight->frames()) : std::nullopt;
  }

  // Plays a jump that begins after the approach. Its length is that of the same jump with Right held.
  const Run& jump(const Course& approach, Pad buttons, int frames_held) {
    const auto flown = [&](Pad way) -> const Run& {
      return play(approach.holding(way.bits | moveset_.jump.bits, frames_held)
                      .holding(way, flight_frames_ - frames_held));
    };
    const int start = approach.frames();
    const Run& run = flown(buttons);
    const Run& across = buttons.any(Pad::right) ? run : flown(Pad::right);
    const std::optional<Flight> flight = flight_of(run, start);
    add("height", Unit::pixels, height(run, flight));
    add("length", Unit::pixels, length(across, flight_of(across, start)));
    add("air time", Unit::frames, air_time(flight));
    if (frames_held == flight_frames_) {
      add("take-off speed", Unit::speed,
          peak(start + 1, flight ? flight->apex : run.last(), [&](int frame) { return -run.dy(frame); }));
      add("first step in y", Unit::pixels, run.dy(start + 1));
      if (buttons.any(Pad::right)) add("first step in x", Unit::pixels, run.dx(start + 1));
    } else {
      add("speed once let go", Unit::speed, -run.dy(start + frames_held + 2));
    }
    return run;
  }

  void jumps() {
    begin("standing jump");
    const Run straight = jump(track_.flat(), {}, flight_frames_);
    standing_jump_ = flight_of(straight, settled);
    show(straight, standing_jump_ ? standing_jump_->apex : settled);
    if (standing_jump_) flight_frames_ = std::min(standing_jump_->frames() * 3 / 2 + 20, longest_flight);

    if (moveset_.run != Pad{}) {
      begin("walking jump");
      jump(walk_up_, Pad::right, flight_frames_);
    }
    begin("running jump");
    const Run& running = jump(run_up_, forward_, flight_frames_);
    running_jump_ = flight_of(running, run_up_.frames());
    if (running_jump_) running_apex_x_ = running.x(running_jump_->apex);
    begin("shortest hop");
    constexpr int longest_tap = 8;
    const auto leaves_ground = [&](int frames) {
      return jumps_after(play(track_.flat().holding(moveset_.jump, frames).holding({}, 30)), settled);
    };
    jump(track_.flat(), {}, first_frame(1, longest_tap, leaves_ground).value_or(1));

    begin("held button");
    const Run& held = play(track_.flat().holding(moveset_.jump, flight_frames_));
    add("jumps again", Unit::yes_or_no,
        standing_jump_ ? std::optional<double>(jumps_after(held, standing_jump_->landing)) : std::nullopt);
  }

  void air_control() {
    constexpr int frames_to_take_off = 4;
    const auto steered = [&](std::string_view name, const Course& approach, Pad before, Pad after) {
      const Run& run = play(approach.holding(before, frames_to_take_off)
                                .holding(after.bits | moveset_.jump.bits, flight_frames_));
      add(name, Unit::pixels, length(run, flight_of(run, approach.frames())));
    };
    begin("air control");
    steered("from a standing jump", track_.flat(), moveset_.jump, Pad::right);
    steered("running jump let go", run_up_, forward_jump_, moveset_.run);
    // He may come back further than he ran.
    const int head_start = std::min(128, (track_.end_x() - track_.start_x()) / 4);
    steered("running jump pulled back", run_up_.from(track_.start_x() + head_start), forward_jump_,
            Pad::left | moveset_.run.bits);
  }

  // The first frame on which he is past the last pixel at which he can stand on a ledge.
  int leaving_frame(const Run& run, int edge) const {
    const auto is_off = [&](int frame) {
      return pixel(run.x(frame)) > track_.left_of(edge) + last_foothold_;
    };
    return first_frame(settled, run.last(), is_off).value_or(run.last());
  }

  void ledge() {
    constexpr int reach = 24;  // px to either side of the edge
    const int row = track_.ledge_row();
    const int edge = track_.column_at(track_.start_x() + 2 * reach);
    const int edge_x = track_.left_of(edge);
    const Course ground = track_.ground(row);
    const Course ends_right = ground.with_empty({edge, 0, track_.columns(), track_.rows()});
    const Course ends_left = ground.with_empty({0, 0, edge, track_.rows()});
    const auto stands = [&](const Course& course, int x) {
      const Run& run = play(course.from(x).holding({}, 12));
      return run.last() > settled && run.y(run.last()) < track_.standing_y(row) + sink_ + 2;
    };
    begin("ledge");
    last_foothold_ = greatest(-reach, reach, [&](int past) { return stands(ends_right, edge_x + past); });
    const int past_left = greatest(-reach, reach, [&](int past) { return stands(ends_left, edge_x - past); });
    add("overhang", Unit::pixels, front(last_foothold_));
    add("overhang on the left", Unit::pixels, past_left - body_.x);

    const Run walk = play(ends_right.holding(Pad::right, longest_flight));
    const int off = leaving_frame(walk, edge);
    show(walk, off);

    begin("late jump");
    grace_ = greatest(1, longest_grace, [&](int late) {
      const int waited = off + late - 1;
      return jumps_after(
          play(ends_right.holding(Pad::right, waited - settled).holding(Pad::right | moveset_.jump.bits, 8)),
          waited);
    });
    add("after a ledge", Unit::frames, grace_);

    constexpr int steady_frames = 12;
    begin("fall");
    const Series drop = [&](int frame) { return walk.dy(frame); };
    const std::optional<Cycle> steady = cycle_of(drop, walk.last(), steady_frames);
    add("top speed", Unit::speed, steady ? steady->speed : peak(off, walk.last(), drop));
    constexpr int depth = 64;
    const auto fallen =
        first_frame(off, walk.last(), [&](int frame) { return walk.y(frame) >= walk.y(settled) + depth; });
    add("frames for 64 px", Unit::frames, fallen ? std::optional(*fallen - off) : std::nullopt);
    results_.moves.back().runs.push_back(walk);
  }

  void early_jump() {
    begin("early jump");
    const int rise = standing_jump_ ? standing_jump_->apex - settled : 1;
    const Course up = track_.flat().holding(moveset_.jump, rise);
    const std::optional<Flight> flight = flight_of(play(up.holding({}, flight_frames_)), settled);
    if (!flight) return add("before a landing", Unit::frames, std::nullopt);
    const int fall = flight->landing - up.frames();
    add("before a landing", Unit::frames, greatest(1, std::min(longest_grace, fall - 1), [&](int early) {
          return jumps_after(play(up.holding({}, fall - early).holding(moveset_.jump, early + 8)),
                             flight->landing - 1);
        }));
  }

  // Whether he gets a tile beyond this column, no lower than he would stand on this row.
  bool gets_past(const Course& course, int column, int row) {
    const Run& run = play(course);
    const auto past = first_frame(
        0, run.last(), [&](int frame) { return run.x(frame) + body_.x >= track_.left_of(column + 1); });
    return past && run.y(*past) < track_.standing_y(row) + sink_ + tile_ / 2.0;
  }

  void widest_gap() {
    begin("widest gap");
    const int edge = track_.column_at(run_up_x_) + 2;
    const auto with_gap = [&](int width) {
      return track_.flat().with_empty({edge, floor_, width, track_.rows()});
    };
    const int off =
        leaving_frame(play(with_gap(track_.columns()).holding(forward_, run_up_.frames() + 60)), edge);
    // Some games look for the floor before they take a jump, so the frame before the last is tried too.
    const std::array presses{off + grace_, off, off - 1};
    const int widest = greatest(1, track_.column_at(track_.end_x()) - edge - 3, [&](int width) {
      return std::ranges::any_of(presses, [&](int press) {
        const Course course = with_gap(width)
                                  .holding(forward_, press - 1 - settled)
                                  .holding(forward_jump_, flight_frames_ + 20);
        return gets_past(course, edge + width, floor_);
      });
    });
    add("cleared", Unit::pixels, widest * tile_);
  }

  // He runs at the wall so as to meet it at the top of the jump or a little sooner, or jumps from its foot.
  void highest_wall() {
    begin("highest wall");
    const double apex_front = front(running_jump_ ? running_apex_x_ : run_up_x_);
    const int column = track_.column_at(apex_front) + 1;
    const int to_meet_at_apex = track_.left_of(column) - pixel(apex_front);
    std::vector<Course> tries;
    for (const int sooner : {0, 6, 12}) {
      tries.push_back(run_up_.from(track_.start_x() + to_meet_at_apex + sooner)
                          .holding(forward_jump_, flight_frames_ + 20));
    }
    tries.push_back(track_.flat()
                        .from(track_.left_of(column) - front(0) - 4)
                        .holding(moveset_.jump, 4)
                        .holding(forward_jump_, flight_frames_ + 40));
    const int highest = greatest(1, floor_ - 1, [&](int height) {
      return std::ranges::any_of(tries, [&](const Course& course) {
        return gets_past(course.with_solid(above_floor(column, track_.columns(), height)), column,
                         floor_ - height);
      });
    });
    add("cleared", Unit::pixels, highest * tile_);
  }

  void lowest_roof() {
    constexpr int tallest = 64;  // px
    begin("lowest roof");
    const int column = track_.column_at(front(track_.start_x())) + 2;
    const int too_low = greatest(1, tallest / tile_, [&](int height) {
      const Course course = track_.flat().with_solid({column, 0, track_.columns(), floor_ - height});
      return !gets_past(course.holding(Pad::right, 120), column + 1, floor_);
    });
    add("walked under", Unit::pixels,
        too_low < tallest / tile_ ? std::optional((too_low + 1) * tile_) : std::nullopt);
  }

  // The depth is how far the body gets into a wall or a ceiling, and `stopped` says that it got no further.
  void add_depth(std::string_view name, double depth, bool stopped) {
    add(name, Unit::pixels, stopped ? std::optional(depth) : std::nullopt);
  }

  void wall() {
    constexpr int through = 16;  // px
    begin("wall");
    const int column = track_.column_at(front(run_up_x_)) + 1;
    const Run& run =
        play(run_up_.with_solid(above_floor(column, track_.columns(), floor_)).holding(forward_, 40));
    const double farthest = peak(0, run.last(), [&](int frame) { return run.x(frame); });
    const double depth = front(farthest) - track_.left_of(column);
    add("stops a run", Unit::yes_or_no, depth < through);
    add_depth("depth", depth, depth < through);
    add("push", Unit::speed,
        peak(run_up_.frames(), run.last() + 1, [&](int frame) { return -run.dx(frame); }));
    show(run, first_frame(0, run.last(), [&](int frame) { return run.x(frame) > farthest - 1; }).value_or(0));

    const int face = track_.column_at(track_.start_x()) + 2;
    const Run& back = play(track_.flat()
                               .with_solid(above_floor(0, face, floor_))
                               .from(track_.left_of(face) - body_.x + 32)
                               .holding(Pad::left, 90));
    const double left_depth =
        track_.left_of(face) - body_.x + peak(0, back.last(), [&](int frame) { return -back.x(frame); });
    add_depth("depth on the left", left_depth, left_depth < through);
  }

  void ceiling() {
    constexpr int headroom = 8;  // px
    constexpr int through = 12;
    begin("ceiling");
    const int open_rows =
        (std::max(body_.height, track_.game().arena.body.height) + headroom + tile_ - 1) / tile_;
    const int row = floor_ - open_rows;
    const Run& run =
        play(track_.flat().with_solid({0, 0, track_.columns(), row}).holding(moveset_.jump, flight_frames_));
    const std::optional<Flight> flight = flight_of(run, settled);
    const int top =
        flight ? flight->apex : peak_frame(settled, run.last(), [&](int frame) { return -run.y(frame); });
    const double depth = track_.top_of(row) - (run.y(top) + body_.y);
    add("stops a jump", Unit::yes_or_no, depth < through);
    add_depth("depth", depth, depth < through);
    add("push", Unit::speed, run.dy(top + 1));
    add("air time", Unit::frames, air_time(flight));
  }

  void own_move(const Moveset::Move& move) {
    constexpr int longest_glide = 520;  // frames
    begin(move.name);
    Course course = move.from_a_run
                        ? run_up_
                        : Track(track_.game(), move.player.empty() ? track_.player() : move.player).flat();
    const int from = course.frames();
    for (const Moveset::Hold& hold : move.script) course = course.holding(hold.buttons, hold.frames);
    const Run& run = play(course.holding({}, move.leaves_ground ? flight_frames_ : longest_glide));
    add("top speed", Unit::speed, peak(from + 1, run.last(), [&](int frame) { return run.dx(frame); }));
    if (!move.leaves_ground) {
      add_stop(run, from);
      add("shift in y", Unit::pixels,
          peak(from, run.last(), [&](int frame) { return run.y(frame); }) - run.y(from));
      return;
    }
    const std::optional<Flight> flight = flight_of(run, from);
    add("height", Unit::pixels, height(run, flight));
    add("length", Unit::pixels, length(run, flight));
    add("frames", Unit::frames, air_time(flight));
  }

  const Track& track_;
  Source& source_;
  const Moveset& moveset_;
  Box body_;
  int tile_;
  int floor_;
  Pad forward_;  // These buttons run to the right at the fastest gait.
  Pad forward_jump_;
  Course run_up_;  // This course ends at top speed, at run_up_x_.
  Course walk_up_ = run_up_;
  double run_up_x_ = 0;
  double sink_ = 0;  // This is how far below the game's own place the source's player stands.
  int flight_frames_ = longest_flight;
  std::optional<Flight> standing_jump_;
  std::optional<Flight> running_jump_;
  double running_apex_x_ = 0;
  int last_foothold_ = 0;  // This is the greatest x, counted from a ledge's edge, at which he stands.
  int grace_ = 0;
  Measurements results_;
};

}  // namespace

Measurements measure(const Track& track, Source& source) { return Meter(track, source).measure(); }

}  // namespace hbx::movement
