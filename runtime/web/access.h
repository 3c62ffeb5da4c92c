#pragma once

#include <vector>

#include "runtime/web/http_server.h"

/// Who may use the server. The checks throw `HttpError`.
namespace bwchain::web {

/// 192 bits from the system.
std::string random_token();

/// Why a token of the user's will not do, or empty.
std::string token_problem(std::string_view token);

void require_token(const Request& request, std::string_view token);

/// Refuses what a page of another site can make a browser send: its own Origin, or its own name for our address.
/// Each of `allowed` is a name, perhaps with a port.
void require_own_site(const Call& call, const std::vector<std::string>& allowed);

/// An IP address as a URL has it.
std::string as_host(std::string_view address);

}  // namespace bwchain::web
