#include "compiler/assist/candidates.h"

#include "compiler/assist/built_in_symbols.h"
#include "compiler/assist/declared_symbols.h"

namespace bwchain::assist {
namespace {

using enum TokenKind;
using Use = Keyword::Use;

const OptionSet* settings_of(const Entry* owner) {
  if (!owner) return nullptr;
  const std::string word = name_of((*owner)[0]);
  const auto found = std::ranges::find_if(
      keywords(), [&](const Keyword& keyword) { return keyword.settings && keyword.name == word; });
  return found == keywords().end() ? nullptr : found->settings;
}

/// The name, path, lookup or call that ends just before the dot at `dot`.
Tokens qualifier_before(Tokens head, std::size_t dot) {
  constexpr std::size_t most_parts = 8;
  std::size_t first = dot;
  for (std::size_t parts = 0; first > 0 && parts < most_parts; ++parts) {
    if (head[first - 1].is(CLOSE_PAREN, CLOSE_BRACKET)) first = open_bracket(head, first - 1).value_or(0);
    if (first == 0 || !head[first - 1].is_name()) break;
    --first;
    if (first < 2 || !head[first - 1].is(DOT)) break;
    --first;
  }
  return head.subspan(first, dot - first);
}

class Candidates {
 public:
  explicit Candidates(const Cursor& cursor)
      : cursor_(cursor),
        catalog_(cursor.catalog()),
        entry_(cursor.entry()),
        parent_(cursor.parent()),
        index_(cursor.index()) {}

  Symbols at(std::size_t offset) const {
    if (entry_[0].span.text().starts_with('|'))
      return parent_ && &entry_ == parent_->body.data() ? cursor_.target_fields() : Symbols();
    if (cursor_.token().is(TEXT, RAW_TEXT, UNCLOSED_QUOTE)) return in_placeholder(offset);
    if (index_ == 0) return at_start();
    if (entry_[0].is(IMPORT) && !parent_) return cursor_.before().is(DOT) ? catalog_.library_parts() : library();
    if (cursor_.before().is(DOT)) return cursor_.members_of(qualifier_before(entry_.head, index_ - 1));
    if (parent_ && has_members(*parent_) && !entry_.is_setting()) return in_field(entry_.field_name_index());
    if (entry_.is_declaration() || entry_[0].is(LET, VAR, FOR, STEP)) {
      if (std::optional<Symbols> symbols = in_heading()) return *symbols;
    }
    return in_statement();
  }

 private:
  static Symbols library() {
    return {
        {.kind = Symbol::Kind::module, .name = "std", .form = "import std.PART", .meaning = "The standard library."}};
  }

  Symbols objects() const { return catalog_.declared(Symbol::Kind::object) + catalog_.declared(Symbol::Kind::chain); }
  Symbols info_objects() const { return catalog_.declared_by({CHARACTERISTIC, KEYFIGURE}); }
  Symbols types() const { return keyword_symbols({Use::type}) + info_objects(); }
  Symbols functions() const { return catalog_.declared(Symbol::Kind::function) + function_symbols(); }
  Symbols plain_values() const {
    return cursor_.locals() + cursor_.open_fields() + catalog_.declared(Symbol::Kind::constant);
  }

  Symbols tables() const {
    const Entry& outermost = cursor_.outermost();
    return cursor_.locals() + (outermost[0].is(SYSTEM) ? part_symbols(outermost) : Symbols()) + objects();
  }

  Symbols values() const {
    const bool is_counted = cursor_.before().is(OPEN_PAREN) && name_of(cursor_.before(2)) == "count";
    Symbols first = cursor_.after().is(OPEN_PAREN)                   ? functions()
                    : cursor_.after().is(OPEN_BRACKET) || is_counted ? tables()
                                                                     : Symbols();
    return std::move(first) + plain_values() + functions() + objects() + keyword_symbols({Use::value});
  }

  Symbols in_placeholder(std::size_t offset) const {
    const Span quote = cursor_.token().span;
    if (!quote.text().starts_with('"') || entry_[0].is(TEST, IMPORT)) return {};
    const std::string_view earlier = quote.file->text().substr(quote.begin, offset - quote.begin);
    const auto opens = [](std::string_view text) { return (text.size() - 1 - text.find_last_not_of('{')) % 2 == 1; };
    if (opens(earlier)) return plain_values();
    if (!earlier.ends_with('.')) return {};
    const Word owner = word_around(earlier, earlier.size() - 1);
    if (!opens(earlier.substr(0, owner.begin))) return {};
    const Token name{
        NAME,
        {quote.file, static_cast<std::uint32_t>(quote.begin + owner.begin), static_cast<std::uint32_t>(offset - 1)}};
    return cursor_.members_of({&name, 1});
  }

  Symbols at_start() const {
    const OptionSet* settings = settings_of(parent_);
    Symbols own = settings ? setting_symbols(*settings) : Symbols();
    const Symbols processes = verb_symbols() + keyword_symbols({Use::process, Use::statement});
    // The REPL takes a bare value or table.
    if (!parent_) return keyword_symbols({Use::declaration}) + processes + values();
    const Entry& owner = *parent_;
    if (owner[0].is(SYSTEM)) return keyword_symbols({Use::system});
    if (owner[0].is(DTP, EXTRACTOR) || (settings && entry_.is_setting())) return own;
    if (has_members(owner)) return own + keyword_symbols({Use::field}) + info_objects();
    if (owner[0].is(TRANSFORMATION, GROUP)) {
      return entry_.is_setting() ? cursor_.target_fields() : keyword_symbols({Use::rule}) + cursor_.target_fields();
    }
    if (owner[0].is(NAME) && !owner.is_setting() && !owner[1].is(DOT) && !owner.head.back().is(FAT_ARROW))
      return cursor_.target_fields();
    if (cursor_.is_in_routine()) return plain_values() + keyword_symbols({Use::statement, Use::routine});
    return own + (owner[0].is(CHAIN) ? keyword_symbols({Use::chain}) : Symbols()) + processes;
  }

  Symbols in_field(std::size_t name) const {
    if (index_ == name) return info_objects();
    const Token& last = cursor_.before();
    if (last.is(COLON)) return types();
    if (index_ > name + 1 && !cursor_.before(2).is(COLON)) {
      const std::string modifier = name_of(last);
      if (modifier == "references") return objects();
      if (modifier == "currency" || modifier == "unit")
        return parent_ ? field_symbols(*parent_, name_of((*parent_)[1])) : Symbols();
    }
    return keyword_symbols({Use::modifier});
  }

  /// Nothing where a value stands.
  std::optional<Symbols> in_heading() const {
    const Token& last = cursor_.before();
    if (entry_[0].is(TRANSFORMATION) || (entry_[0].is(DTP) && index_ > 1)) return objects();
    if (entry_[0].is(WAREHOUSE)) return std::nullopt;
    if (index_ == 1) return Symbols();
    if (entry_[0].is(KEYFIGURE, CHARACTERISTIC)) return in_field(1);
    if (entry_[0].is(FUNCTION) ? last.is(COLON, ARROW) : last.is(COLON) && index_ == 3) return types();
    if (entry_[0].is(FUNCTION) && last.is(OPEN_PAREN, COMMA)) return Symbols();
    if (entry_[0].is(FOR) && index_ == 3 && !cursor_.after().is(OPEN_PAREN)) return tables() + values();
    const bool is_link =
        entry_[0].is(STEP) && parent_ && !std::ranges::contains(entry_.head.first(index_), WHEN, &Token::kind);
    if (is_link && last.is(AFTER, AND, OR, OPEN_PAREN)) return part_symbols(*parent_) + keyword_symbols({Use::link});
    return std::nullopt;
  }

  bool follows_value() const {
    const Token& last = cursor_.before();
    if (last.is(STAR)) return cursor_.before(2).is(SELECT, DOT, COMMA);
    return last.is(NUMBER, TEXT, RAW_TEXT, TRUE, FALSE, CLOSE_PAREN, CLOSE_BRACKET) ||
           (index_ > 1 && last.is(NAME, QUOTED_NAME));
  }

  Symbols in_statement() const {
    const Token& last = cursor_.before();
    if (follows_value() || (index_ == 1 && last.is(START, END, EXPERT, ASSUME))) return keyword_symbols({Use::joint});
    if (last.is(AS)) return {};
    if (last.is(FROM, JOIN, ARROW)) return tables() + endpoint_symbols(Direction::from);

    const std::optional<std::size_t> bracket = open_bracket(entry_.head, index_);
    const VerbEntry* verb = own_verb();
    if (verb && !bracket && last.is(COMMA)) return option_symbols(verb->options, verb->name);
    if (verb && !bracket && last.is(COLON)) return value_of(verb->options, cursor_.before(2));
    const OptionSet* settings = entry_.is_setting() ? settings_of(parent_) : nullptr;
    if (settings && (index_ == 2 || bracket == 2)) return value_of(settings->options, entry_[0]);

    if (bracket && *bracket > 0 && entry_[*bracket].is(OPEN_PAREN) && last.is(OPEN_PAREN, COMMA)) {
      if (cursor_.after().is(COLON)) return arguments(*bracket);
      return last.is(COMMA) ? values() + arguments(*bracket) : values();
    }
    const bool is_target = index_ == 1 && last.is_name() && !last.is(EXPECT) && !cursor_.after().is(OPEN_PAREN);
    if (is_target && !(verb && verb->form.contains("VALUE"))) return tables();
    Symbols symbols = values();
    if (index_ == 2 && last.is(ASSIGN) && cursor_.is_in_routine()) symbols += only("routine");
    if (index_ == 1 && last.is(EXPECT)) symbols += only("error");
    return symbols;
  }

  static Symbols only(std::string_view joint) {
    Symbols symbols = keyword_symbols({Use::joint});
    std::erase_if(symbols, [&](const Symbol& symbol) { return symbol.name != joint; });
    return symbols;
  }

  const VerbEntry* own_verb() const {
    if (cursor_.is_in_routine() || entry_.is_setting()) return nullptr;
    const auto found = std::ranges::find(verbs(), name_of(entry_[0]), &VerbEntry::name);
    return found == verbs().end() ? nullptr : &*found;
  }

  Symbols value_of(std::span<const Option> options, const Token& label) const {
    const auto option = std::ranges::find(options, name_of(label), &Option::name);
    if (option == options.end()) return values();
    if (option->takes == Option::Takes::word) return word_symbols(*option);
    if (option->name == "from") return endpoint_symbols(Direction::from) + tables();
    if (option->name == "to") return endpoint_symbols(Direction::to);
    if (option->name == "schedule") return trigger_symbols();
    return values();
  }

  Symbols arguments(std::size_t bracket) const {
    const std::string callee = name_of(entry_[bracket - 1]);
    if (const Entry* function = catalog_.function(callee)) {
      Symbols parameters = parameter_symbols(*function);
      for (Symbol& parameter : parameters) parameter.kind = Symbol::Kind::option;
      return parameters;
    }
    return argument_symbols(callee, name_of(entry_[bracket - 3]) == "to" ? Direction::to : Direction::from);
  }

  const Cursor& cursor_;
  const Catalog& catalog_;
  const Entry& entry_;
  const Entry* parent_;
  std::size_t index_;
};

}  // namespace

Symbols candidates_at(const Cursor& cursor, std::size_t offset) { return Candidates(cursor).at(offset); }

std::optional<Symbol> declared_at(const Cursor& cursor) {
  const Entry& entry = cursor.entry();
  const Entry* parent = cursor.parent();
  const bool is_member = parent && has_members(*parent);
  const bool is_named =
      entry.is_declaration() ? !entry[0].is(TRANSFORMATION, TEST, IMPORT, WAREHOUSE) : entry[0].is(STEP);
  if (cursor.index() == 1 && is_named && !is_member && entry[1].is_name()) return declared_symbol(entry);

  // A field with no type names its InfoObject.
  for (Symbol& symbol :
       is_member&& cursor.after().is(COLON) ? field_symbols(*parent, name_of((*parent)[1])) : cursor.locals()) {
    if (symbol.span.file && symbol.span.begin == cursor.token().span.begin) return std::move(symbol);
  }
  return std::nullopt;
}

Word word_around(std::string_view text, std::size_t offset) {
  const std::size_t line = text.substr(0, offset).rfind('\n') + 1;
  const std::string_view earlier = text.substr(line, offset - line);
  const bool is_inside = std::ranges::count(earlier, '`') % 2 == 1;
  if (is_inside || text.substr(offset).starts_with('`')) {
    const std::size_t begin = is_inside ? line + earlier.rfind('`') : offset;
    const std::size_t end = text.find_first_of("`\n", begin + 1);
    return {begin, end != std::string_view::npos && text[end] == '`' ? end + 1 : offset};
  }
  const auto is_letter = [](unsigned char byte) { return byte >= 0x80 || byte == '_' || std::isalnum(byte) != 0; };
  // A byte order mark is no part of the first word.
  const std::size_t first = std::min<std::size_t>(text.starts_with("\xEF\xBB\xBF") ? 3 : 0, offset);
  Word word{offset, offset};
  while (word.begin > first && is_letter(text[word.begin - 1])) --word.begin;
  while (word.end < text.size() && is_letter(text[word.end])) ++word.end;
  return word;
}

}  // namespace bwchain::assist
