#include "compiler/source/diagnostics.h"

#include <fmt/color.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "compiler/source/characters.h"
#include "compiler/source/excerpt.h"

namespace bwchain {
namespace {

constexpr std::size_t most_shown = 50;

/// Gives `too_far` for that distance or a greater one.
std::size_t edit_distance(std::string_view from, std::string_view to, std::size_t too_far) {
  std::vector<std::size_t> two_above(to.size() + 1);
  std::vector<std::size_t> above(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::ranges::iota(row, 0);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
      if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
    if (std::ranges::min(row) >= too_far) return too_far;
  }
  return std::min(row.back(), too_far);
}

class Report {
 public:
  explicit Report(bool colour) : colour_(colour) {}

  void add(const Diagnostic& diagnostic) {
    section(diagnostic.is_warning ? "warning" : "error",
            diagnostic.is_warning ? fmt::terminal_color::yellow : fmt::terminal_color::red,
            fmt::format("{} [{}]", diagnostic.message, diagnostic.id), diagnostic.span);
    for (const auto& note : diagnostic.notes) section("note", fmt::terminal_color::cyan, note.text, note.span);
    for (const auto& cure : diagnostic.cures) section("help", fmt::terminal_color::green, cure, {});
  }

  std::string text() && { return std::move(text_); }

 private:
  std::string styled(std::string_view text, fmt::text_style style) const {
    return colour_ ? fmt::format(style, "{}", text) : std::string(text);
  }

  void section(std::string_view label, fmt::terminal_color colour, std::string_view message, Span span) {
    const fmt::text_style style = fmt::emphasis::bold | fmt::fg(colour);
    std::vector<std::string> lines;
    for (const auto line : std::views::split(message, '\n')) lines.push_back(printable(std::string_view(line)));
    const std::string headline =
        fmt::format("{}: {}\n", styled(label, style), fmt::join(lines, '\n' + std::string(label.size() + 2, ' ')));
    if (!span.file) {
      text_ += headline;
      return;
    }

    const auto [line, column] = span.file->position(span.begin);
    const std::string place = fmt::format("{}:{}:{}:", printable(span.file->name()), line, column);
    const std::string number = fmt::format(" {:4}", line);
    const Excerpt excerpt = excerpt_of(span);
    text_ += fmt::format("{} {}{} | {}\n", styled(place, fmt::emphasis::bold), headline, number, excerpt.line);
    text_ += fmt::format("{:{}} | {}{}\n", "", number.size(), std::string(excerpt.indent, ' '),
                         styled(std::string(excerpt.width, '^'), style));
  }

  bool colour_;
  std::string text_;
};

}  // namespace

std::optional<std::string> closest(std::string_view name, const std::vector<std::string>& candidates) {
  // The comparison is quadratic, and nobody types a name this long by hand.
  constexpr std::size_t longest_name = 200;
  if (name.size() > longest_name) return std::nullopt;

  const std::string wanted = lower_case(name);
  std::optional<std::string> best;
  std::size_t too_far = std::max<std::size_t>(wanted.size() / 3, 1) + 1;
  for (const std::string& candidate : candidates) {
    if (candidate == name || candidate.size() >= wanted.size() + too_far) continue;
    const std::size_t distance = edit_distance(wanted, lower_case(candidate), too_far);
    const bool shares_something = distance < std::max(wanted.size(), candidate.size());
    if (distance < too_far && shares_something) {
      best = candidate;
      too_far = distance;
    }
  }
  return best;
}

Diagnostic& Diagnostic::note(std::string text, Span where) {
  notes.push_back({.span = where, .text = std::move(text)});
  return *this;
}

Diagnostic& Diagnostic::cure(std::string text) {
  cures.push_back(std::move(text));
  return *this;
}

Diagnostic& Diagnostic::suggest(std::string_view name, const std::vector<std::string>& candidates) {
  if (const auto candidate = closest(name, candidates)) cure(fmt::format("did you mean `{}`?", *candidate));
  return *this;
}

Diagnostic& Diagnostics::add(Span span, const Mistake& mistake, fmt::format_args arguments) {
  return all_.emplace_back(Diagnostic{.id = mistake.id,
                                      .span = span,
                                      .message = fmt::vformat(mistake.format, arguments),
                                      .is_warning = mistake.is_warning});
}

bool Diagnostics::has_errors() const { return std::ranges::contains(all_, false, &Diagnostic::is_warning); }

std::string Diagnostics::render(bool colour) const {
  const auto place = [](const Diagnostic* diagnostic) {
    const Span& span = diagnostic->span;
    return std::pair(span.file ? std::string_view(span.file->name()) : std::string_view(), span.begin);
  };
  std::set<std::tuple<std::pair<std::string_view, std::uint32_t>, std::string_view, std::string_view>> seen;
  std::vector<const Diagnostic*> distinct;
  for (const Diagnostic& diagnostic : all_) {
    if (seen.emplace(place(&diagnostic), diagnostic.id, diagnostic.message).second) distinct.push_back(&diagnostic);
  }
  std::ranges::stable_sort(distinct, {}, place);

  Report report(colour);
  for (const Diagnostic* diagnostic : distinct | std::views::take(most_shown)) report.add(*diagnostic);
  std::string text = std::move(report).text();
  if (distinct.size() > most_shown) text += fmt::format("... and {} more\n", distinct.size() - most_shown);
  return text;
}

}  // namespace bwchain
