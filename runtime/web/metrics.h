#pragma once

#include "runtime/web/push_desk.h"

namespace bwchain::web {

/// In Prometheus' text format.
Response metrics(Service& service, const PushCounts& pushes);

}  // namespace bwchain::web
