#include "compiler/check/fields.h"

#include <algorithm>

#include "compiler/check/names.h"
#include "compiler/program/keywords.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

constexpr int longest_char = 30'000;
constexpr int most_stored_digits = 31;
constexpr std::size_t most_fields = 5'000;

const std::map<std::string_view, Type> plain_types{{"bool", bool_type},
                                                   {"date", date_type},
                                                   {"dec", decimal_type},
                                                   {"float", float_type},
                                                   {"int", int_type},
                                                   {"string", string_type},
                                                   {"recordmode", record_mode_type},
                                                   {"time", time_type},
                                                   {"timestamp", timestamp_type}};

const std::map<std::string_view, Aggregation> aggregations{{"overwrite", Aggregation::overwrite},
                                                           {"sum", Aggregation::sum},
                                                           {"min", Aggregation::min},
                                                           {"max", Aggregation::max}};

Type built_in_type(Script& script, const ast::Type& type) {
  const std::string& name = type.name.text;
  const std::vector<int>& sizes = type.sizes;
  const auto expect = [&](bool holds, std::string_view rule) {
    if (!holds) script.refuse(type.span, mistakes::bad_type, type.span.text(), rule);
  };
  expect(!type.alpha || name == "char", "only a char can be alpha");
  if (name == "char") {
    expect(sizes.size() == 1 && sizes[0] >= 1 && sizes[0] <= longest_char, "write char(n), with n from 1 to 30000");
    return Type::chars(sizes[0], type.alpha ? sizes[0] : 0);
  }
  if (name == "numc") {
    expect(sizes.size() == 1 && sizes[0] >= 1 && sizes[0] <= max_digits, "write numc(n), with n from 1 to 38");
    return Type::numc(sizes[0]);
  }
  if (name == "dec" && !sizes.empty()) {
    expect(
        sizes.size() == 2 && sizes[0] >= 1 && sizes[0] <= most_stored_digits && sizes[1] >= 0 && sizes[1] <= sizes[0],
        "write dec(p,s), with p digits in all, at most 31, and s of them after the point");
    return Type::fixed(sizes[0], sizes[1]);
  }
  expect(sizes.empty(), "it takes no size");
  return plain_types.at(name);
}

/// A field as an InfoObject makes it.
Field info_object(Script& script, const ast::Name& name) {
  const auto found = script.objects.find(name.text);
  if (found != script.objects.end() && found->second.syntax->kind == ast::Declaration::Kind::keyfigure) {
    return check_key_figure(script, found->second);
  }
  if (found != script.objects.end() && found->second.object &&
      found->second.object->kind == ObjectKind::characteristic) {
    const Object& characteristic = *found->second.object;
    if (characteristic.type == Type{}) throw Refusal();
    return {.type = characteristic.type, .characteristic = &characteristic};
  }
  std::vector<std::string> known = keyword_names(Keyword::Use::type);
  for (const auto& [other, declared] : script.objects) {
    using enum ast::Declaration::Kind;
    if (declared.syntax->kind == characteristic || declared.syntax->kind == keyfigure) known.push_back(other);
  }
  throw Refusal(script.report(name.span, mistakes::unknown_type, name.text).suggest(name.text, known));
}

/// Applies the modifier at the front of `rest`, and takes it off with its argument.
void apply_modifier(Script& script, Field& field, FieldOwner owner, std::span<const ast::Expression>& rest) {
  const ast::Expression& modifier = rest.front();
  rest = rest.subspan(1);
  const std::string word(modifier.kind == Syntax::name ? modifier.text : modifier.span.text());
  const auto expect = [&](bool holds, std::string_view rule) {
    if (!holds) script.refuse(modifier.span, mistakes::bad_modifier, word, rule);
  };
  const auto argument = [&](bool is_text, std::string_view form) -> const ast::Expression& {
    expect(!rest.empty() && (rest.front().kind == Syntax::text) == is_text, form);
    return std::exchange(rest, rest.subspan(1)).front();
  };

  if (const auto aggregation = aggregations.find(word); aggregation != aggregations.end()) {
    expect(owner == FieldOwner::datastore || owner == FieldOwner::cube || owner == FieldOwner::key_figure,
           "only a standard DataStore, a cube or a virtual provider combines records");
    expect(!field.is_key(), "a key field is not combined");
    expect(word != "sum" || field.type.is_number(), "only an int, dec or float can be summed");
    expect(word != "overwrite" || owner != FieldOwner::cube, "a cube only adds");
    field.aggregation = aggregation->second;
  } else if (word == "currency" || word == "unit") {
    expect(field.type.is_number(), "only an int, dec or float is measured");
    field.measured_in = argument(false, "name the field that holds it").text;
  } else if (word == "time_dependent") {
    expect(owner == FieldOwner::characteristic, "only the attribute of a characteristic has intervals");
    field.time_dependent = true;
  } else if (word == "references") {
    expect(owner == FieldOwner::datastore || owner == FieldOwner::cube || owner == FieldOwner::characteristic ||
               owner == FieldOwner::other,
           "references are checked when a store is written");
    const ast::Expression& name = argument(false, "name the store that must have the value");
    field.references = declared_as(script, name, "store").object;
    expect(field.references && name.kind == Syntax::name, "it names a store or a characteristic");
  } else if (word == "column" || word == "optional" || word == "keeps_sign") {
    expect(owner == FieldOwner::datasource, "it describes what a DataSource reads");
    expect(word != "keeps_sign" || field.type.is_number(), "only an int, dec or float has a sign");
    if (word == "column") field.column = argument(true, "give the header in quotes").text;
    field.optional |= word == "optional";
    field.keeps_sign |= word == "keeps_sign";
  } else {
    throw Refusal(script.report(modifier.span, mistakes::unknown_modifier, word)
                      .suggest(word, keyword_names(Keyword::Use::modifier)));
  }
}

Field check_field(Script& script, const ast::Field& syntax, FieldOwner owner) {
  Field field = syntax.type ? typed_field(script, *syntax.type) : info_object(script, syntax.name);
  field.name = syntax.name.text;
  field.span = syntax.span;
  field.place = syntax.key ? Place::key : Place::data;
  const bool combines = owner == FieldOwner::datastore || owner == FieldOwner::cube || owner == FieldOwner::key_figure;
  if (syntax.key || !combines) field.aggregation = Aggregation::overwrite;
  if (owner == FieldOwner::cube && !syntax.key && field.aggregation == Aggregation::overwrite &&
      field.type.is_number()) {
    field.aggregation = Aggregation::sum;
  }
  if (field.type == decimal_type && (owner != FieldOwner::local_table || syntax.key)) {
    script.refuse(syntax.span, mistakes::bad_type, "dec", "a stored field or a key needs a size, such as dec(15,2)");
  }
  for (std::span rest(syntax.modifiers); !rest.empty();) apply_modifier(script, field, owner, rest);
  return field;
}

}  // namespace

bool is_built_in_type(std::string_view name) { return plain_types.contains(name) || name == "char" || name == "numc"; }

Field typed_field(Script& script, const ast::Type& type) {
  if (is_built_in_type(type.name.text)) return {.type = built_in_type(script, type)};
  if (type.name.text == "table")
    script.refuse(type.span, mistakes::misplaced, "a table", "in a `var` or `let` of a routine");
  Field field = info_object(script, type.name);
  if (!type.sizes.empty() || type.alpha)
    script.refuse(type.span, mistakes::bad_type, type.span.text(), "an InfoObject has its size already");
  return field;
}

Type check_type(Script& script, const ast::Type& type) { return typed_field(script, type).type; }

std::vector<Field> check_fields(Script& script, std::span<const ast::Field> syntax, FieldOwner owner) {
  if (syntax.size() > most_fields) {
    script.refuse(syntax[most_fields].span, mistakes::bad_fields, syntax[most_fields].name.text,
                  "is one more than the 5,000 fields that a table may have");
  }
  std::vector<Field> fields;
  std::map<std::string_view, Span> seen;
  for (const ast::Field& field : syntax) {
    passes([&] {
      if (const auto [first, is_new] = seen.emplace(field.name.text, field.span); !is_new) {
        throw Refusal(script.report(field.name.span, mistakes::declared_twice, field.name.text)
                          .note("the first is here", first->second));
      }
      fields.push_back(check_field(script, field, owner));
    });
  }
  if (fields.size() != syntax.size()) throw Refusal();
  return fields;
}

const Field& check_key_figure(Script& script, Declared& declared) {
  script.once(declared, [&] {
    declared.key_figure = check_fields(script, declared.syntax->fields, FieldOwner::key_figure).front();
    if (!declared.key_figure.type.is_number() && declared.key_figure.aggregation == Aggregation::overwrite) {
      script.refuse(declared.syntax->span, mistakes::bad_fields, declared.key_figure.name,
                    "is no number, so it needs `min` or `max` to be a key figure");
    }
  });
  return declared.key_figure;
}

}  // namespace bwchain::check
