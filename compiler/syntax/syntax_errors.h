#pragma once

#include <cstddef>
#include <cstdint>
#include <set>

#include "compiler/source/diagnostics.h"

namespace bwchain::syntax {

/// Every later phase walks the tree by recursion, and relies on these limits.
constexpr std::size_t deepest_nesting = 200;      ///< Of brackets of all three kinds.
constexpr std::size_t deepest_conditional = 400;  ///< Of `if` expressions within one another.
constexpr std::size_t deepest_tree = 1000;

constexpr Mistake too_deep{"too-deep", "this has more than {} levels of {}"};

/// Passes the syntax errors of one file on: the first of each line, and 20 in all.
class SyntaxErrors {
 public:
  explicit SyntaxErrors(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  template <typename... Arguments>
  Diagnostic& report(Span span, const Mistake& mistake, const Arguments&... arguments) {
    const bool shown = !full() && faulty_lines_.insert(span.file->position(span.begin).line).second;
    ++count_;
    return shown ? diagnostics_.report(span, mistake, arguments...) : (unshown_ = {});
  }

  void report_depth(Span span, std::size_t limit, std::string_view what) {
    report(span, too_deep, limit, what).cure("give parts of it names with `let`, or move them into functions");
  }

  bool any() const { return count_ > 0; }
  bool full() const { return count_ >= 20; }

 private:
  Diagnostics& diagnostics_;
  std::set<std::uint32_t> faulty_lines_;
  std::size_t count_ = 0;
  Diagnostic unshown_;
};

}  // namespace bwchain::syntax
