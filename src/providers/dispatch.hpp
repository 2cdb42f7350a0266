#pragma once

#include "providers/cached_model.hpp"

namespace rcg::providers {

using Delivery = std::function<void(std::span<const std::size_t> indices, const std::vector<Reply>& replies)>;

// Asks for the `wanted` inputs within the session's limits, and delivers a reply or a problem for each as soon as it is
// known, on one thread at a time. Throws if the model proves unusable before it has answered anything.
// If calls were made and every one failed, returns why the last did.
std::optional<std::string> dispatch(Session& session, const Provider& provider, Usage& usage, const Workload& work,
                                    const std::vector<std::size_t>& wanted, const Delivery& deliver);

}  // namespace rcg::providers
