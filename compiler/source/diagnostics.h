#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/source_file.h"

namespace bwchain {

/// One kind of mistake in a script. Each is declared once, and its id appears in a test.
struct Mistake {
  std::string_view id;
  std::string_view format;
  bool is_warning = false;
};

struct Diagnostic {
  struct Note {
    Span span;  ///< Shown with its source line, if it has a file.
    std::string text;
  };

  std::string_view id;
  Span span;
  std::string message;
  std::vector<Note> notes;
  std::vector<std::string> cures;
  bool is_warning = false;

  /// Context, such as an earlier declaration or a history that would go wrong. It may have several lines.
  Diagnostic& note(std::string text, Span where = {});
  Diagnostic& cure(std::string text);

  /// Adds the cure "did you mean `x`?" if one of `candidates` is close to `name`.
  Diagnostic& suggest(std::string_view name, const std::vector<std::string>& candidates);
};

class Diagnostics {
 public:
  /// The reference is good until the next report.
  template <typename... Arguments>
  Diagnostic& report(Span span, const Mistake& mistake, const Arguments&... arguments) {
    return add(span, mistake, fmt::make_format_args(arguments...));
  }

  bool has_errors() const;
  bool empty() const { return all_.empty(); }
  std::size_t size() const { return all_.size(); }

  /// In the order of reporting.
  const std::vector<Diagnostic>& all() const { return all_; }

  /// Each with its file, line, column, source line and carets; by file and position, and none twice. After the
  /// first 50 the rest are only counted.
  std::string render(bool colour) const;

 private:
  Diagnostic& add(Span span, const Mistake& mistake, fmt::format_args arguments);

  std::vector<Diagnostic> all_;
};

/// The candidate that `name` is most likely a slip for, if any: at most one edit in three letters away, where swapping
/// two neighbours is one edit and letter case does not count. The earlier candidate wins a tie.
std::optional<std::string> closest(std::string_view name, const std::vector<std::string>& candidates);

}  // namespace bwchain
