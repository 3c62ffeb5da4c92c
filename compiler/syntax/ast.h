#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/source/source_file.h"

/// A script as written. Nothing here has been looked up, and no verb, setting or modifier is known yet.
namespace bwchain::ast {

struct Name {
  std::string text;  ///< In lower case, without backticks. Empty where an optional name is absent.
  Span span;

  explicit operator bool() const { return !text.empty(); }
};

struct Query;

struct Expression {
  enum class Kind {
    number,         ///< `text` is as written.
    text,           ///< `text` is the value, escapes resolved.
    interpolation,  ///< A quoted text with placeholders; `operands` are its text, name and member parts.
    boolean,        ///< `text` is "true" or "false".
    name,           ///< `text` is the name.
    member,         ///< operands[0].text
    call,           ///< text(operands); an operand may have a `label`.
    lookup,         ///< operands[0][operands[1]...]; a date after `at` is last, with the label "at".
    unary,          ///< `text` is "-" or "not". `a not in b`, `not between` and `not like` are a "not" around the test.
    binary,         ///< `text` is one of or and == != < <= > >= like + - * / div mod.
    in,             ///< operands[0] in [operands[1]...]
    between,        ///< operands[0] between operands[1] and operands[2]
    conditional,    ///< if operands[0] then operands[1] else operands[2]
    list,           ///< [operands]
    query,          ///< (select ...)
    star,           ///< In `select *` and `count(*)`; `select t.*` has the qualifier as its operand.
  };

  Kind kind = Kind::name;
  Span span;
  std::string text;
  Span text_span;  ///< Of the name of a name, member or call, and of an operator.
  std::vector<Expression> operands;
  Name label;  ///< Of a named argument or option, or the `as` name of a column or table.
  std::shared_ptr<const Query> query;
};

struct SortKey {
  Expression value;
  bool descending = false;
};

struct Select {
  struct Join {
    Expression table;
    Expression condition;
    bool left = false;
  };

  Span span;
  std::vector<Expression> columns;
  std::optional<Expression> from;  ///< A name, member, call or query, with its alias as `label`; so is a join's table.
  std::vector<Join> joins;
  std::optional<Expression> where;
  std::vector<Expression> group_by;
  std::optional<Expression> having;
};

/// Selects joined by `union all`; the order and the limit apply to the whole.
struct Query {
  Span span;
  std::vector<Select> selects;
  std::vector<SortKey> order_by;
  std::optional<Expression> limit;
};

struct TableLiteral {
  struct Cell {
    std::string text;  ///< Without the blanks or quotes around it; `""` inside quotes is one quote.
    Span span;
    bool quoted = false;
  };

  Span span;
  std::vector<Name> columns;
  std::vector<std::vector<Cell>> rows;  ///< Each is as long as `columns`.
};

struct Field;

/// `char(10) alpha`, `int`, an InfoObject's name, or `table { fields }`, whose name is "table".
struct Type {
  Span span;
  Name name;
  std::vector<int> sizes;
  bool alpha = false;
  std::vector<Field> fields;
};

struct Field {
  Span span;
  Name name;
  bool key = false;
  std::optional<Type> type;
  std::vector<Expression> modifiers;  ///< The names, members and texts after the type, not yet paired up.
};

struct Statement;
using Block = std::vector<Statement>;

/// Routines, transformations, chains and tests share one grammar; the checker says what may stand where.
struct Statement {
  enum class Kind {
    let,           ///< let name [: type] = values[0]; `let t = table { }` has a type and no value.
    var,           ///< var name [: type] [= values[0]], likewise.
    assignment,    ///< values[0] name values[1], where name is "=", "+=" or "-=".
    routine,       ///< `values[0] = routine`, or `name routine` with the name "start", "end" or "expert". It has a
                   ///< `body`, or an `abap(...)` call as its one option.
    if_,           ///< if values[0] { body } else { otherwise }
    match,         ///< match values[0] { body }, where the body holds arms.
    arm,           ///< values => body; no values for `else`. The body is a block, or one statement.
    for_range,     ///< for name in values[0]..values[1] { body }
    for_each,      ///< for name in values[0] { body }; a select is a query expression.
    while_,        ///< while values[0] { body }
    break_,        ///<
    continue_,     ///<
    return_,       ///< return [values[0]]
    select,        ///< values[0] is a query expression.
    sort,          ///< sort values[0] by keys
    dedupe,        ///< dedupe values[0] by keys
    assume,        ///< assume stable values
    step,          ///< step name [after values[0]] [when where] { body }
    expect_error,  ///< expect error values[0] { body }
    command,       ///< name [values[0] [-> values[1]]] [where] [, options] [{ table or body }]; also `skip`,
                   ///< `emit { }`, `group { }` and `corresponding`.
  };

  Kind kind = Kind::command;
  Span span;  ///< Up to the first `{`, for messages.
  Name name;
  std::optional<Type> type;
  std::vector<Expression> values;
  std::optional<Expression> where;
  std::vector<Expression> options;  ///< Each has a `label`.
  std::vector<SortKey> keys;
  std::optional<TableLiteral> table;
  bool has_body = false;
  Block body;
  Block otherwise;
};

struct Parameter {
  Name name;
  Type type;
  std::optional<Expression> default_value;
};

struct Declaration {
  enum class Kind {
    import,          ///< `value` is a text, or a member of `std`.
    warehouse,       ///< warehouse value
    parameter,       ///< parameter name: type [= value]
    constant,        ///< const name [: type] = value
    function,        ///< function name(parameters) -> type { body }
    characteristic,  ///< characteristic name: type [{ fields and settings }]
    keyfigure,       ///< `fields` holds the one field that it spells out.
    datasource,      ///< This and those up to `extractor` have fields and settings.
    datastore,
    cube,
    infosource,
    virtual_,
    openhub,
    table,
    extractor,
    system,          ///< `members` are its tables and extractors.
    view,            ///< `value` is a query expression.
    dtp,             ///< dtp name: route[0] -> route[1] [{ settings }]
    transformation,  ///< transformation route[0] -> route[1] { body }
    chain,           ///< chain name { body }; its settings are assignments in the body.
    test,            ///< test value { body }; `value` is a text with no placeholders.
  };

  Kind kind = Kind::import;
  Span span;  ///< Up to the first `{`, for messages.
  Name name;
  std::string comment;  ///< The comment lines directly above, each without its "# ", joined by line ends.
  std::optional<Type> type;
  std::optional<Expression> value;
  std::vector<Expression> route;
  std::vector<Field> fields;
  std::vector<Expression> settings;  ///< Each has a `label`.
  std::vector<Parameter> parameters;
  std::vector<Declaration> members;
  Block body;
};

struct Script {
  std::vector<Declaration> declarations;
  Block statements;
};

}  // namespace bwchain::ast
