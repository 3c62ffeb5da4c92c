#include "compiler/syntax/abap/tree.h"

#include <algorithm>

namespace bwchain::abap {
namespace {

bool is_keyword(const Term& term) { return term.kind == Term::Kind::keyword; }

auto is(std::string_view keyword) {
  return [keyword](const Term& term) { return is_keyword(term) && term.text == keyword; };
}

}  // namespace

Terms::Terms(std::span<const Term> all) : first_(all.data()), count_(all.size()) {}
Terms::Terms(const std::vector<Term>& all) : Terms(std::span(all)) {}

std::span<const Term> Terms::all() const { return {first_, count_}; }

bool Terms::has(std::string_view keyword) const { return std::ranges::any_of(all(), is(keyword)); }

Terms Terms::from(std::string_view keyword) const {
  const auto place = static_cast<std::size_t>(std::ranges::find_if(all(), is(keyword)) - all().begin());
  return all().subspan(std::min(place + 1, count_));
}

std::span<const Term> Terms::operands() const { return {all().begin(), std::ranges::find_if(all(), is_keyword)}; }

const Term* Terms::after(std::string_view keyword) const {
  const std::span<const Term> found = from(keyword).operands();
  return found.empty() ? nullptr : &found.front();
}

const Term& Terms::subject() const { return *std::ranges::find_if_not(all(), is_keyword); }

std::string in_capitals(std::string_view word) {
  std::string text(word);
  std::ranges::transform(text, text.begin(),
                         [](char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; });
  return text;
}

const Term* Term::argument(std::string_view name) const {
  const auto found =
      std::ranges::find_if(parts, [&](const Term& part) { return part.kind == Kind::pair && part.text == name; });
  return found == parts.end() ? nullptr : &found->parts.front();
}

}  // namespace bwchain::abap
