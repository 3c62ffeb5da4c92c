#include "compiler/check/script.h"

#include <algorithm>

namespace bwchain::check {

void Script::require_at_most(std::size_t limit, std::size_t count, Span span, std::string_view what) {
  if (count > limit) refuse(span, mistakes::too_large, limit, what);
}

bool Script::attend_to(Declared& declared, const std::function<void()>& step) {
  const ast::Name& name = declared.syntax->name;
  if (waiting < longest_row) {
    const int outer_need = std::exchange(longest_need, 0);
    ++waiting;
    const bool is_sound = passes(step);
    --waiting;
    declared.row_length = std::max(declared.row_length, std::exchange(longest_need, outer_need) + 1);
    if (declared.row_length <= longest_row) return is_sound;
  }
  // Those that need this one need not hear of it again.
  declared.row_length = 0;
  report(name.span, mistakes::long_dependency, name.text, longest_row);
  return false;
}

void Script::once(Declared& declared, const std::function<void()>& step) {
  using State = Declared::State;
  if (declared.state == State::checking) refuse(declared.syntax->span, mistakes::circular, declared.syntax->name.text);
  if (declared.state == State::pending) {
    declared.state = State::checking;
    declared.state = attend_to(declared, step) ? State::done : State::failed;
  }
  if (declared.state == State::failed) throw Refusal();
  note_need_of(declared);
}

void Script::until_too_many_mistakes(const std::function<void()>& step) {
  mistakes_left = most_mistakes;
  try {
    step();
  } catch (const TooManyMistakes&) {
    waiting = 0;
    diagnostics.report({}, mistakes::too_many_mistakes, most_mistakes);
  }
}

Nesting::Nesting(Script& script, Span span, std::size_t levels) : script_(script), levels_(levels) {
  script.require_at_most(deepest_check, script.depth + levels, span,
                         "levels of operators, blocks and joins, with those of the declarations that need it");
  script.depth += levels;
}

}  // namespace bwchain::check
