#include "compiler/check/chains.h"

#include <fmt/ranges.h>

#include "compiler/check/options.h"
#include "compiler/check/processes.h"
#include "compiler/check/schedules.h"
#include "compiler/check/step_order.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;
using Line = ast::Statement::Kind;

/// The body of a chain or step, in which `name = value` is a setting.
struct Body {
  explicit Body(const ast::Block& block) {
    for (const ast::Statement& line : block) {
      if (line.kind == Line::assignment && line.name.text == "=" && line.values[0].kind == Syntax::name) {
        settings.emplace_back(line.values[1]).label = {line.values[0].text, line.values[0].span};
      } else if (line.kind == Line::step) {
        steps.push_back(&line);
      } else {
        statements.push_back(line);
      }
    }
  }

  std::vector<ast::Expression> settings;
  std::vector<const ast::Statement*> steps;
  ast::Block statements;
};

class ChainCheck {
 public:
  ChainCheck(Script& script, Chain& chain)
      : script_(script), chain_(chain), scope_(script, script.new_function("chain", chain.span)) {}

  void run(const Body& body) {
    chain_.is_bare = body.steps.empty();
    OptionSet known = chain_settings;
    if (chain_.is_bare) std::ranges::copy(step_settings.options, std::back_inserter(known.options));
    const Options settings(scope_, body.settings, known, "setting");
    chain_.skips_overlap = settings.word("overlap") == "skip";
    if (const ast::Expression* schedule = settings.find("schedule"))
      passes([&] { chain_.schedule = check_schedule(scope_, *schedule); });
    if (chain_.is_bare) return fill(chain_.steps.emplace_back(chain_.name, chain_.span), settings, body.statements);

    if (!body.statements.empty())
      script_.refuse(body.statements.front().span, mistakes::misplaced, "this", "in a step, since the chain has steps");
    for (const ast::Statement* step : body.steps) {
      const auto [first, is_new] = places_.emplace(step->name.text, chain_.steps.size());
      if (!is_new) {
        throw Refusal(script_.report(step->name.span, mistakes::declared_twice, step->name.text)
                          .note("the first is here", chain_.steps[first->second].span));
      }
      chain_.steps.emplace_back(step->name.text, step->span);
    }
    bool all_pass = true;
    for (std::size_t i = 0; i < body.steps.size(); ++i)
      all_pass &= passes([&] { check_step(chain_.steps[i], *body.steps[i]); });
    if (!all_pass) throw Refusal();
    check_step_order(script_, chain_);
  }

 private:
  void check_step(ChainStep& step, const ast::Statement& syntax) {
    const Body body(syntax.body);
    if (!body.steps.empty())
      script_.refuse(body.steps.front()->span, mistakes::misplaced, "a step", "directly in a chain");
    if (!syntax.values.empty()) step.after = link(syntax.values.front());
    if (syntax.where) step.when = check_decision(scope_, *syntax.where);
    fill(step, Options(scope_, body.settings, step_settings, "setting"), body.statements);
  }

  void fill(ChainStep& step, const Options& settings, const ast::Block& statements) {
    step.body = check_processes(scope_, statements);
    step.each = settings.flag("each");
    step.retries = settings.number("retries", 0).value_or(0);
    step.retry_wait = settings.duration("retry_wait").value_or(step.retry_wait);
    step.timeout = settings.duration("timeout");
    const auto refuse_if = [&](bool is_idle, std::string_view setting, std::string_view why) {
      if (is_idle && settings.find(setting))
        script_.refuse(settings.find(setting)->span, mistakes::bad_setting, setting, why);
    };
    refuse_if(step.timeout && step.timeout->count() == 0, "timeout", "must be longer than zero");
    refuse_if(!settings.find("retries"), "retry_wait", "needs `retries`");
    refuse_if(step.after.kind == Link::Kind::all && step.after.parts.empty(), "each", "is for a step with `after`");
  }

  Link link(const ast::Expression& condition) {
    if (condition.kind == Syntax::binary && (condition.text == "and" || condition.text == "or")) {
      Link joined{condition.text == "and" ? Link::Kind::all : Link::Kind::any};
      for (const ast::Expression& part : condition.operands) joined.parts.push_back(link(part));
      return joined;
    }
    if (condition.kind == Syntax::name) return {Link::Kind::succeeded, place_of(condition)};
    const bool is_link = condition.kind == Syntax::call && (condition.text == "failed" || condition.text == "ended") &&
                         condition.operands.size() == 1 && condition.operands.front().kind == Syntax::name;
    if (!is_link)
      throw Refusal(script_.report(condition.span, mistakes::bad_link).suggest(condition.text, {"failed", "ended"}));
    return {condition.text == "failed" ? Link::Kind::failed : Link::Kind::ended, place_of(condition.operands.front())};
  }

  std::size_t place_of(const ast::Expression& name) {
    if (const auto found = places_.find(name.text); found != places_.end()) return found->second;
    throw Refusal(
        script_.report(name.span, mistakes::unknown_object, "step", name.text).suggest(name.text, names_of(places_)));
  }

  Script& script_;
  Chain& chain_;
  const Scope scope_;
  std::map<std::string, std::size_t> places_;
};

}  // namespace

void add_history_tables(Chain& chain) {
  const auto add = [&](Table::Facet facet, std::string_view name,
                       std::initializer_list<std::pair<const char*, Type>> columns) {
    std::vector<Field> fields;
    for (const auto& [column, type] : columns) fields.push_back({.name = column, .type = type});
    chain.tables[facet] = {.name = fmt::format("{}.{}", chain.name, name),
                           .facet = facet,
                           .schema = Schema(std::move(fields)),
                           .chain = &chain};
  };
  const Type seconds = Type::fixed(15, 3);
  add(Table::Facet::runs, "runs",
      {{"run", int_type},
       {"status", string_type},
       {"trigger", string_type},
       {"started", timestamp_type},
       {"seconds", seconds},
       {"message", string_type}});
  add(Table::Facet::steps, "steps",
      {{"run", int_type},
       {"step", string_type},
       {"status", string_type},
       {"attempts", int_type},
       {"started", timestamp_type},
       {"seconds", seconds},
       {"message", string_type}});
  add(Table::Facet::log, "log",
      {{"run", int_type},
       {"step", string_type},
       {"time", timestamp_type},
       {"level", string_type},
       {"text", string_type}});
}

const Chain& check_chain(Script& script, Declared& declared) {
  script.once(declared, [&] { ChainCheck(script, *declared.chain).run(Body(declared.syntax->body)); });
  return *declared.chain;
}

}  // namespace bwchain::check
