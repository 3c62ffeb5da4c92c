#include "compiler/check/schedules.h"

namespace bwchain::check {

std::vector<Trigger> check_schedule(const Scope& scope, const Chain& /*chain*/, const ast::Expression& schedule) {
  scope.script.refuse(schedule.span, mistakes::not_available, "scheduling a chain");
}

}  // namespace bwchain::check
