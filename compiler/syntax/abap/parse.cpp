#include "compiler/syntax/abap/parse.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "compiler/syntax/abap/additions.h"
#include "compiler/syntax/abap/outside_subset.h"
#include "compiler/syntax/abap/saved_text.h"

namespace bwchain::abap {
namespace {

constexpr std::size_t deepest_blocks = 100;

const std::map<std::string_view, std::string_view> closers{
    {"if", "endif"},     {"case", "endcase"}, {"do", "enddo"},   {"while", "endwhile"},
    {"loop", "endloop"}, {"at", "endat"},     {"try", "endtry"}, {"select", "endselect"}};

const std::map<std::string_view, std::string_view> branch_owners{
    {"elseif", "if"}, {"else", "if"}, {"when", "case"}, {"catch", "try"}};

bool is_aggregate(const Term& column) { return column.kind == Term::Kind::call || !column.parts.empty(); }

bool opens_block(const Statement& statement) {
  const Terms terms = statement.terms();
  if (statement.verb != "select") return closers.contains(statement.verb);
  const std::span<const Term> columns =
      (terms.has("fields") && !terms.has("corresponding") ? terms.from("fields") : terms).operands();
  return !terms.has("single") && !terms.has("table") && (columns.empty() || !is_aggregate(columns.front()));
}

/// BW's own, or one that old releases wanted loaded before its constants were used.
bool is_frame_class(const Sentence& sentence) {
  return sentence.word(0) == "class" && (sentence.word(1) == "lcl_transform" || sentence.word(3) == "load");
}

/// Puts statements into their blocks, and those into routines.
class Assembler {
 public:
  explicit Assembler(syntax::SyntaxErrors& errors) : errors_(errors) {}

  void add(const Sentence& sentence) {
    if (takes_frame(sentence) || reports_words_like_names(sentence, errors_)) return;
    std::optional<Statement> statement = read_statement(sentence, errors_);
    if (!statement || !has_sound_additions(*statement, errors_) || errors_.any()) return;
    is_global_ = sentence.is_global;
    const std::string verb = statement->verb;
    if (opens_block(*statement)) {
      if (open_.size() == deepest_blocks) errors_.report(statement->span, syntax::too_deep, deepest_blocks, "blocks");
      open_.push_back(std::move(*statement));
    } else if (branch_owners.contains(verb)) {
      add_branch(std::move(*statement));
    } else if (!verb.starts_with("end")) {
      place(std::move(*statement));
    } else if (open_.empty() || closers.at(open_.back().verb) != verb) {
      report_unexpected(*statement);
    } else {
      Statement block = std::move(open_.back());
      open_.pop_back();
      place(std::move(block));
    }
  }

  File finish(const SourceFile& source) && {
    require_closed_blocks();
    if (definition_) errors_.report(*definition_, bad_syntax, "this has no ENDCLASS");
    if (in_routine_) errors_.report(file_.routines.back().span, bad_syntax, "this routine has no end");
    if (file_.routines.empty()) {
      file_.routines.push_back({"", {&source, source.start(), source.start()}, std::move(outside_)});
    } else {
      std::ranges::move(outside_, std::back_inserter(file_.globals));
      std::ranges::stable_sort(file_.globals, {}, [](const Statement& statement) { return statement.span.end; });
    }
    return std::move(file_);
  }

 private:
  /// BW generates all but the marked parts of its class, whose types are those of the script's objects.
  bool takes_frame(const Sentence& sentence) {
    const std::string first = sentence.word(0);
    if (sentence.word(1) == "=") return false;
    if (is_frame_class(sentence)) {
      if (sentence.word(2) == "definition" && sentence.word(3) != "load") definition_ = sentence.span();
    } else if (first == "endclass") {
      definition_.reset();
    } else if (first == "method" || first == "form") {
      require_closed_blocks();
      if (std::exchange(in_routine_, true))
        errors_.report(file_.routines.back().span, bad_syntax, "this routine has no end");
      file_.routines.push_back({sentence.word(1), sentence.span()});
    } else if (first == "endmethod" || first == "endform") {
      require_closed_blocks();
      if (!std::exchange(in_routine_, false)) errors_.report(sentence.span(), bad_syntax, "no routine has begun");
    } else {
      const bool heads_filter = first == "tables" && sentence.word(1) == "rssdlrange";
      return first == "program" || first == "type-pools" || heads_filter || (definition_ && !sentence.is_global);
    }
    return true;
  }

  void require_closed_blocks() {
    if (!open_.empty() && !errors_.any())
      errors_.report(open_.back().span, bad_syntax,
                     fmt::format("this has no {}", in_capitals(closers.at(open_.back().verb))));
    open_.clear();
  }

  void report_unexpected(const Statement& statement) {
    Diagnostic& diagnostic =
        errors_.report(statement.span, bad_syntax, fmt::format("{} cannot stand here", in_capitals(statement.verb)));
    if (!open_.empty())
      diagnostic.note(fmt::format("this is open until its {}", in_capitals(closers.at(open_.back().verb))),
                      open_.back().span);
  }

  void add_branch(Statement branch) {
    const auto is_last = [](const Statement& other) { return other.verb == "else" || other.terms().has("others"); };
    if (open_.empty() || open_.back().verb != branch_owners.at(branch.verb) ||
        std::ranges::any_of(open_.back().branches | std::views::reverse | std::views::take(1), is_last))
      return report_unexpected(branch);
    open_.back().branches.push_back(std::move(branch));
  }

  void place(Statement statement) {
    if (open_.empty())
      return (is_global_    ? file_.globals
              : in_routine_ ? file_.routines.back().body
                            : outside_)
          .push_back(std::move(statement));
    Statement& block = open_.back();
    (block.branches.empty() ? block.body : block.branches.back().body).push_back(std::move(statement));
  }

  syntax::SyntaxErrors& errors_;
  File file_;
  std::vector<Statement> outside_;
  std::vector<Statement> open_;
  bool in_routine_ = false;
  std::optional<Span> definition_;  ///< Of BW's class, while it is open.
  bool is_global_ = false;
};

}  // namespace

std::optional<File> parse(const SourceFile& file, Diagnostics& diagnostics) {
  syntax::SyntaxErrors errors(diagnostics);
  if (!is_plain_text(file, errors)) return std::nullopt;
  Assembler assembler(errors);
  for (const Sentence& sentence : read_sentences(file, errors)) {
    if (errors.full()) break;
    if (starts_foreign_text(sentence) && !is_frame_class(sentence)) {
      report_outside_subset(sentence, 0, errors);
      return std::nullopt;
    }
    assembler.add(sentence);
  }
  File tree = std::move(assembler).finish(file);
  return errors.any() ? std::nullopt : std::optional(std::move(tree));
}

}  // namespace bwchain::abap
