#pragma once

#include <mutex>

#include "runtime/session/session.h"

namespace bwchain {

/// A script as it was read, with the files that it imports.
class Edition {
 public:
  /// Throws `ScriptError`.
  Edition(const std::filesystem::path& script, const SessionOptions& options);

  /// A hash of what its files hold now.
  std::uint64_t saved_contents() const;
  bool is_as_saved() const { return saved_contents() == contents_; }
  bool is_being_saved() const;

  Session session;

 private:
  std::vector<std::filesystem::path> files_;
  std::uint64_t contents_ = 0;
};

/// Notices that a script has changed, waits until it is saved in full, and checks it.
class ScriptWatch {
 public:
  struct Offer {
    std::shared_ptr<Edition> edition;
    bool changes_stores = false;  ///< Then no run of an earlier edition may be under way.
  };

  ScriptWatch(std::filesystem::path script, SessionOptions options, Reporter& log)
      : script_(std::move(script)), options_(std::move(options)), log_(log) {}

  /// What could take the place of `current`. It is offered until it is taken, refused or out of date.
  std::optional<Offer> look(Edition& current);
  void taken();
  void put_off();
  void refuse(std::string_view why);

  /// Why a change has not been taken up, or empty. Any thread may call it.
  std::string problem() const;

 private:
  using Moment = std::chrono::steady_clock::time_point;

  void read(Edition& current);
  bool set_problem(std::string_view text);

  const std::filesystem::path script_;
  const SessionOptions options_;
  Reporter& log_;
  std::optional<Offer> offer_;
  std::uint64_t last_seen_ = 0;
  Moment next_look_;
  Moment next_reading_;

  mutable std::mutex mutex_;
  std::string problem_;
};

}  // namespace bwchain
