#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace bwchain {

/// The first faults of a file by line, in whatever order threads find them.
class FileFaults {
 public:
  static constexpr std::size_t most_listed = 20;

  /// `unit` is what its places are counted in.
  explicit FileFaults(std::string file, std::string_view unit = "line") : file_(std::move(file)), unit_(unit) {}

  /// "items.csv, line 3"
  std::string place(std::uint64_t line) const;

  /// `field` is empty for a fault of the whole row.
  void add(std::uint64_t line, std::string_view field, std::string_view cause);

  /// A fault after which the rest of the file makes no sense.
  void add_last(std::uint64_t line, std::string_view cause);

  /// Whether a fault on this line could still change the message.
  bool is_open_at(std::uint64_t line) const;

  void throw_if_any() const;

 private:
  std::string file_;
  std::string_view unit_;
  mutable std::mutex mutex_;
  std::multimap<std::uint64_t, std::string> messages_;
  std::uint64_t last_line_ = std::numeric_limits<std::uint64_t>::max();
};

}  // namespace bwchain
