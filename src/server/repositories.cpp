#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "rcg/engine/workspace.hpp"
#include "rcg/server/settings.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::server {
namespace {

namespace fs = std::filesystem;

bool is_unfit_for_route(char c) { return !is_alnum(c) && c != '.' && c != '_' && c != '-'; }

Served named_after_folder(const std::string& folder) {
  std::string name = fs::path(folder).filename().string();
  std::ranges::replace_if(name, is_unfit_for_route, '-');
  return {name.empty() ? "root" : name, folder};
}

Served served_as(const std::string& argument) {
  const std::size_t equals = argument.find('=');
  if (equals == std::string::npos || fs::exists(argument)) return named_after_folder(corpus_root(argument));
  const std::string name = argument.substr(0, equals);
  if (name.find_first_not_of('.') == std::string::npos || std::ranges::any_of(name, is_unfit_for_route)) {
    throw Error(fmt::format("'{}' cannot name a repository: use letters, digits, '.', '_' and '-'", name));
  }
  return {name, corpus_root(argument.substr(equals + 1))};
}

}  // namespace

std::string corpus_root(const std::optional<std::string>& folder) {
  if (folder && !fs::is_directory(*folder)) throw Error(fmt::format("'{}' is not a folder", *folder));
  const engine::Workspace workspace({folder.value_or("."), folder.has_value()}, {}, false);
  return fs::canonical(workspace.root_on_disk()).string();
}

std::vector<Served> repositories_of(const std::vector<std::string>& arguments) {
  if (arguments.empty()) return {named_after_folder(corpus_root(std::nullopt))};
  std::vector<Served> repositories;
  for (const std::string& argument : arguments) {
    Served served = served_as(argument);
    if (std::ranges::count(repositories, served.name, &Served::name) > 0) {
      throw Error(fmt::format("two repositories are named '{}'; give one as NAME=DIR", served.name));
    }
    repositories.push_back(std::move(served));
  }
  return repositories;
}

}  // namespace rcg::server
