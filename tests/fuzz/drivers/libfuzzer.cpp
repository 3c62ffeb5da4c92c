// Few changes of single bytes get past a parser, so most mutations move whole words, brackets and lines.

#include <algorithm>
#include <cctype>
#include <random>
#include <span>
#include <string>

#include "tests/fuzz/target.h"

namespace {

enum class Piece { word, brackets, rest_of_line, line };

bool is_in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

/// The first one at or after `at`, which may be empty.
std::string_view find_piece(std::string_view text, std::size_t at, Piece piece) {
  const char* begin = text.begin() + at;
  const auto line_end = [&] { return std::find(begin, text.end(), '\n'); };
  switch (piece) {
    case Piece::word:
      begin = std::find_if(begin, text.end(), is_in_word);
      while (begin != text.begin() && is_in_word(begin[-1])) --begin;
      return {begin, std::find_if_not(begin, text.end(), is_in_word)};
    case Piece::brackets: {
      const char* end = begin = text.begin() + std::min(text.find_first_of("([", at), text.size());
      for (int depth = 0; end != text.end() && (depth > 0 || end == begin); ++end)
        depth += *end == '(' || *end == '[' ? 1 : *end == ')' || *end == ']' ? -1 : 0;
      return {begin, end};
    }
    case Piece::rest_of_line: begin = text.begin() + std::min(text.find('=', at), text.size()); break;
    case Piece::line:
      while (begin != text.begin() && begin[-1] != '\n') --begin;
      break;
  }
  return {begin, line_end()};
}

/// Replaces a piece of `text` with one of `donor`, and returns the size of the result.
std::size_t graft(std::string_view text, std::string_view donor, std::span<char> result, unsigned seed) {
  std::minstd_rand random(seed);
  const auto piece = static_cast<Piece>(random() % 4);
  const std::string_view old = find_piece(text, random() % (text.size() + 1), piece);
  std::string fresh(find_piece(donor, random() % (donor.size() + 1), piece));
  if (piece == Piece::line && random() % 2 == 0) fresh = random() % 2 == 0 ? "" : fresh + '\n' + std::string(old);
  const std::string grafted = std::string(text).replace(old.data() - text.data(), old.size(), fresh);
  return grafted.copy(result.data(), result.size());
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
  if (seed % 3 != 0) return LLVMFuzzerMutate(data, size, room);
  return graft({data, size}, {data, size}, {data, room}, seed);
}

std::size_t LLVMFuzzerCustomCrossOver(const char* data, std::size_t size, const char* other, std::size_t other_size,
                                      char* result, std::size_t room, unsigned seed) {
  return graft({data, size}, {other, other_size}, {result, room}, seed);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  return bwchain::fuzz::try_input({data, size}) ? 0 : -1;
}
}
// NOLINTEND(readability-identifier-naming)
