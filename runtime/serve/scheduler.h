#pragma once

#include "compiler/program/cron.h"
#include "compiler/program/program.h"
#include "runtime/chain/marks.h"

namespace bwchain {

struct SeenFile {
  std::string name;
  std::uint64_t stamp = 0;  ///< A hash of its path, size and time.
  bool is_complete = false;

  bool operator==(const SeenFile&) const = default;
};

/// Another pointer whenever anything has changed, and null until the files have been looked at.
using SeenFiles = std::shared_ptr<const std::vector<SeenFile>>;

/// All that a scheduler knows besides the time.
class Outlook {
 public:
  virtual ~Outlook() = default;

  virtual std::string mark(const std::string& name) = 0;
  virtual std::int64_t event_count(const std::string& event) = 0;
  virtual SeenFiles files(const Trigger& trigger) = 0;
  virtual bool is_working_day(const Trigger& trigger, Date date) = 0;
  virtual bool is_under_way(const Chain& chain) = 0;
};

struct Decision {
  enum class Action : std::uint8_t { none, start, skip };

  Action action = Action::none;
  std::string trigger;
  /// To be written with the run's start, or else on their own. Until they are, the decision is made again.
  std::vector<Mark> marks;
};

/// Decides when one chain runs. It neither reads a clock nor does anything. However many of its triggers are due, and
/// however often, they make one run.
class Scheduler {
 public:
  /// Throws `ProcessError` if the system's zone is needed and has no name.
  Scheduler(const Chain& chain, Outlook& outlook);

  Decision decide(Timestamp now);

  /// The next time after the last decision at which the clock alone could make a run due.
  std::optional<Timestamp> wakes_at() const;

 private:
  struct Watch {
    const Trigger& trigger;
    std::string mark_name;
    std::optional<Cron> cron;
    const std::chrono::time_zone* zone = nullptr;

    std::optional<std::string> mark;  ///< Nothing if it is to be read again.
    /// Times count from here on. It is the mark's time, unless the clock has been set back or days were off.
    Timestamp from = Timestamp::initial;
    std::optional<Timestamp> next;
    SeenFiles known_files;
  };

  /// A trigger's new mark, and why it is due, if it is.
  struct Advance {
    std::string mark;
    std::string cause;
  };

  std::optional<Advance> look_at_clock(Watch& watch, Timestamp now);
  std::optional<Advance> look_at_event(const Watch& watch);
  std::optional<Advance> look_at_files(Watch& watch);
  static void count_from(Watch& watch, Timestamp time);

  const Chain& chain_;
  Outlook& outlook_;
  std::vector<Watch> watches_;
  Timestamp decided_ = Timestamp::initial;
};

/// The marks to write when a script is taken up. New triggers count from now on, and those that it no longer has are
/// forgotten, so that they make up nothing if they come back.
std::vector<Mark> first_marks(const Program& program, Outlook& outlook, Timestamp now);

}  // namespace bwchain
