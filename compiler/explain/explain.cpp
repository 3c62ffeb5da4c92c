#include "compiler/explain/explain.h"

#include <fmt/ranges.h>

#include <set>

#include "compiler/codegen/listing.h"
#include "compiler/explain/ir_text.h"
#include "compiler/explain/page.h"
#include "compiler/explain/summaries.h"
#include "compiler/explain/uses.h"

namespace bwchain {
namespace {

using namespace explaining;

/// Gathers the code behind subjects, each piece once.
class Listing {
 public:
  Listing(const Program& program, Depth depth) : program_(program), depth_(depth) {}

  void operator()(const Dtp* dtp) {
    for (const Part& part : parts_of(*dtp)) add(part);
  }

  void operator()(const Transformation* transformation) {
    for (const Part& part : parts_of(*transformation)) add(part);
  }

  void operator()(const Object* object) {
    add({"select of " + object->name, query_of(*object)});
    for (const Dtp* dtp : object->incoming) (*this)(dtp);
    for (const Transformation& step : program_.transformations) {
      if (step.target == object) (*this)(&step);
    }
    add({"checks of " + object->name, object->write_check});
  }

  void operator()(Column column) {
    add({"select of " + column.object->name, query_of(*column.object)});
    for (const Transformation& step : program_.transformations) {
      if (step.target == column.object && step.writes[step.target->schema.index_of(*column.field)]) (*this)(&step);
    }
  }

  /// A function has no native code but that within the kernels which call it.
  void operator()(const ir::Function* function) {
    if (depth_ == Depth::ir) return add({"function " + function->name, function});
    for (const Part& part : parts_of(program_)) {
      if (std::ranges::contains(Uses(*part.kernel).functions, function)) add(part);
    }
  }

  void operator()(const Chain* chain) {
    for (const ChainStep& step : chain->steps) {
      if (step.when) add(*step.when);
      for (const Process& process : step.body) add(process);
    }
  }

  std::vector<std::string> pieces;

 private:
  void add(const Process& process) {
    add({one_line(process.span), process.kernel});
    if (process.verb == Verb::run_dtp) (*this)(process.dtp);
    for (const Process& inner : process.body) add(inner);
    for (const Process& inner : process.otherwise) add(inner);
  }

  void add(const Part& part) {
    if (!part.kernel || part.kernel->constant || seen_.contains(part.kernel)) return;
    add_alone(part);
    const Uses uses(*part.kernel);
    for (const ir::Function* select : uses.subqueries) add_alone({"select", select});
    if (depth_ != Depth::ir) return;
    for (const ir::Function* function : uses.functions) add_alone({"function " + function->name, function});
  }

  void add_alone(const Part& part) {
    const ir::Function& kernel = *part.kernel;
    if (!seen_.insert(&kernel).second) return;
    const std::string code = depth_ == Depth::ir     ? ir_text(kernel)
                             : depth_ == Depth::llvm ? listing_of(kernel, CodeForm::llvm)
                                                     : listing_of(kernel, CodeForm::assembly);
    const char comment = depth_ == Depth::llvm ? ';' : '#';
    pieces.push_back(fmt::format("{} {} ({})\n{}", comment, part.title, kernel.span.place(), code));
  }

  const Program& program_;
  const Depth depth_;
  std::set<const ir::Function*> seen_;
};

}  // namespace

std::string explain(const Program& program, std::string_view what, Depth depth) {
  Listing listing(program, depth);
  for (const Subject& subject : subjects_named(program, what)) {
    if (depth == Depth::summary) {
      listing.pieces.push_back(std::visit([&](const auto& each) { return summary(program, each); }, subject));
    } else {
      std::visit(listing, subject);
    }
  }
  if (listing.pieces.empty())
    throw std::runtime_error(
        fmt::format("no code is compiled for `{}`: no rule, routine or select belongs to it", what));
  return fmt::format("{}", fmt::join(listing.pieces, "\n"));
}

}  // namespace bwchain
