#include <ranges>
#include <set>

#include "runtime/process/chain/step_run.h"
#include "runtime/process/verbs.h"

namespace bwchain {
namespace {

class Refresh {
 public:
  Refresh(Run& run, bool loads) : run_(run), loads_(loads) {}

  /// Without recursion, since a flow can be longer than the stack allows.
  void visit(const Object& last) {
    struct Visit {
      const Object* object;
      bool has_inputs = false;
    };
    for (std::vector<Visit> open{{&last}}; !open.empty();) {
      const auto [object, has_inputs] = open.back();
      open.pop_back();
      if (has_inputs) fill(*object);
      if (!visited_.insert(object).second) continue;
      open.push_back({object, true});
      for (const Dtp* dtp : object->incoming | std::views::reverse) open.push_back({dtp->source});
      for (const Object* looked_up : object->reads | std::views::reverse) open.push_back({looked_up});
    }
  }

 private:
  void fill(const Object& object) {
    if (!object.is_stored()) return;

    const Process plain;
    if (object.kind == ObjectKind::datasource && loads_ && object.endpoint.format != Endpoint::Format::push)
      once(run_, "load " + object.name, [&] { load(run_, object, plain); });
    for (const Dtp* dtp : object.incoming) once(run_, "run " + dtp->name, [&] { run_dtp(run_, *dtp, plain.options); });
    if (object.waits_for_activation() && !object.incoming.empty())
      once(run_, "activate " + object.name, [&] { activate(run_, object, plain.options); });
  }

  Run& run_;
  bool loads_;
  std::set<const Object*> visited_;
};

}  // namespace

void refresh(Run& run, const Process& statement) {
  const bool loads = Step(run, statement.options, {}).flag("load", true);
  Refresh upstream(run, loads);
  for (const Object* object : {statement.object, statement.object->texts, statement.object->hierarchy}) {
    if (object) upstream.visit(*object);
  }
}

}  // namespace bwchain
