#include "compiler/syntax/abap/terms.h"

#include "compiler/source/characters.h"

namespace bwchain::abap {
namespace {

using Kind = Term::Kind;

Span within(Span span, std::size_t begin, std::size_t end) {
  return {span.file, span.begin + static_cast<std::uint32_t>(begin), span.begin + static_cast<std::uint32_t>(end)};
}

Term bound(std::string name, Span span) {
  const bool is_number = span.text().find_first_not_of("0123456789") == std::string_view::npos;
  return {Kind::pair, std::move(name), span, {{is_number ? Kind::number : Kind::name, lower_case(span.text()), span}}};
}

}  // namespace

Term name_term(Span span) {
  const std::string text = lower_case(span.text());
  const std::size_t start = text.starts_with('@') ? 1 : 0;
  const std::size_t end = std::min(text.find_first_of("+(["), text.size());
  const std::size_t bracket = std::min(text.find('('), text.size());
  Term term{.kind = Kind::name, .text = text.substr(start, end - start), .span = span, .is_escaped = start > 0};
  if (text.ends_with(']')) {
    term.kind = Kind::table_body;
  } else if (bracket == end && end < text.size() && (term.text == "data" || term.text == "field-symbol")) {
    term.kind = Kind::declaration;
    term.text = text.substr(bracket + 1, text.size() - bracket - 2);
  } else {
    if (end < bracket) term.parts.push_back(bound("offset", within(span, end + 1, bracket)));
    if (bracket < text.size()) term.parts.push_back(bound("length", within(span, bracket + 1, text.size() - 1)));
  }
  return term;
}

Term pair_name(const Term& pair) {
  return name_term(within(pair.span, 0, std::min(pair.span.text().find_first_of(" \t\r\n="), pair.span.text().size())));
}

Term literal_term(Span span) {
  const std::string_view written = span.text();
  const char quote = written.front();
  Term term{quote == '`' ? Kind::string : Kind::text, "", span};
  for (std::size_t at = 1; at < written.rfind(quote); at += written[at] == quote ? 2 : 1) term.text += written[at];
  return term;
}

Term template_part(Span span) {
  const std::string_view written = span.text();
  Term term{Kind::string, "", span};
  for (std::size_t at = 1; at + 1 < written.size(); ++at) {
    const bool is_escaped = written[at] == '\\';
    const char c = written[at += is_escaped ? 1 : 0];
    const std::size_t control = is_escaped ? std::string_view("nrt").find(c) : std::string_view::npos;
    term.text += control == std::string_view::npos ? c : "\n\r\t"[control];
  }
  return term;
}

}  // namespace bwchain::abap
