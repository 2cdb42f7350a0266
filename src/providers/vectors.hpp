#pragma once

#include "providers/cached_model.hpp"

namespace rcg::providers {

// Embeds the texts that the cache lacks with `embed`, `batch` at a time. It gives a reply made by `to_reply` for each.
std::vector<Vector> embed_cached(CachedModel& model, const std::vector<std::string>& texts, std::size_t batch,
                                 const std::function<std::vector<Reply>(const std::vector<std::string>&)>& embed);

Reply to_reply(const Vector& vector);

}  // namespace rcg::providers
