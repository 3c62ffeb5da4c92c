#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace bwchain {

constexpr const char* utf8_encoding = "UTF-8";

/// Also true for an empty name.
bool is_utf8_encoding(std::string_view name);
bool is_known_encoding(const std::string& name);

/// Turns a stream of text from one known encoding into another.
class Transcoder {
 public:
  Transcoder(const std::string& from, const std::string& to);

  /// Moves text from `input` to the end of `output`, but for a last character that is not whole. False if it stops at
  /// one that it cannot convert.
  bool convert(std::string_view& input, std::string& output);

 private:
  std::unique_ptr<void, int (*)(void*)> descriptor_;
};

}  // namespace bwchain
