#pragma once

#include <functional>

#include "runtime/io/file.h"

/// Locks between processes. Each is held by an open file, so the system lifts it when its holder dies.
namespace bwchain {

/// The right to write one object.
class WriterLock {
 public:
  /// Is called every few milliseconds while another has the lock, with what that one says of itself. It may throw.
  using Waiting = std::function<void(const std::string& holder)>;

  WriterLock(const std::filesystem::path& folder, std::string_view object, const Waiting& waiting);

  static bool is_held(const std::filesystem::path& folder, std::string_view object);

 private:
  File file_;
};

/// Tells other processes which files a transaction may still need. No one waits for it.
class Presence {
 public:
  /// Starts as a reader of every generation.
  explicit Presence(const std::filesystem::path& folder);

  void read_from(std::int64_t generation);
  void stop_reading();
  /// A token that no living transaction has.
  std::uint64_t take_token();

  /// These ask about all others, in this process too.
  bool has_reader_before(std::int64_t generation) const;
  bool is_in_use(std::uint64_t token) const;

 private:
  File file_;
};

}  // namespace bwchain
