#include "rcg/commands/cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "commands/arguments/named_file.hpp"
#include "commands/editing/project_files.hpp"
#include "rcg/store/store.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

bool names_model_of(const std::string& name, const providers::ReplyKey& key) {
  const std::size_t colon = name.find(':');
  return ascii_lower(name.substr(0, colon)) == key.provider &&
         (colon == std::string::npos || name.substr(colon + 1) == key.model);
}

void require_working_store(const engine::Workspace& workspace) {
  if (!workspace.is_storing()) throw Error("the store, which holds the replies, cannot be used");
}

}  // namespace

providers::KeyedReplies cached_replies(engine::Workspace& workspace, const std::vector<std::string>& names) {
  providers::KeyedReplies replies = workspace.store().all_replies();
  require_working_store(workspace);
  for (const std::string& name : names) {
    if (std::ranges::none_of(replies, [&](const auto& keyed) { return names_model_of(name, keyed.first); })) {
      throw Error(fmt::format("the cache has no reply from '{}'; `rcg cache list` names its models", name));
    }
  }
  std::erase_if(replies, [&](const auto& keyed) {
    return !names.empty() &&
           std::ranges::none_of(names, [&](const std::string& name) { return names_model_of(name, keyed.first); });
  });
  return replies;
}

std::size_t withhold_personal(providers::KeyedReplies& replies) {
  return std::erase_if(replies, [](const auto& keyed) { return store::is_personal(keyed.first); });
}

providers::KeyedReplies import_replies(engine::Workspace& workspace, const std::vector<std::string>& files) {
  providers::KeyedReplies replies;
  for (const std::string& file : files) {
    for (auto& keyed : load_replies(file).replies) {
      if (keyed.second.problem.empty()) replies.push_back(std::move(keyed));
    }
  }
  workspace.store().put_replies(replies);
  require_working_store(workspace);
  return replies;
}

providers::KeyedReplies clear_replies(engine::Workspace& workspace, const std::vector<std::string>& names) {
  providers::KeyedReplies replies = cached_replies(workspace, names);
  std::set<std::pair<std::string, std::string>> models;
  for (const auto& keyed : replies) models.emplace(keyed.first.provider, keyed.first.model);
  for (const auto& [provider, model] : models) workspace.store().remove_replies(provider, model);
  require_working_store(workspace);
  return replies;
}

providers::ReplyFile load_replies(const std::filesystem::path& file) {
  return parse_named_file(file, providers::read_reply_file);
}

void require_room_for_replies(const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  if (!fs::exists(file)) return;
  if (fs::is_regular_file(file) && (fs::is_empty(file) || parse_named_file(file, providers::is_reply_file))) return;
  throw Error(fmt::format("{} holds something other than replies; name another file", file.string()));
}

void save_replies(const std::filesystem::path& file, const providers::ReplyFile& replies) {
  require_room_for_replies(file);
  replace_file(std::filesystem::absolute(file), providers::write_reply_file(replies));
}

}  // namespace rcg::commands
