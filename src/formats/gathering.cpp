#include "formats/gathering.hpp"

#include <fmt/format.h>

#include "rcg/formats/file_types.hpp"
#include "rcg/glob/glob.hpp"

namespace rcg::formats {
namespace {

// The negations of `scope` that take nothing away from `other`.
std::vector<std::string> negations_kept(const Scope& scope, const Scope& other) {
  std::vector<std::string> kept;
  std::ranges::copy_if(scope.globs, std::back_inserter(kept), [&](const std::string& pattern) {
    return glob::is_negation(pattern) && !glob::witness({pattern.substr(1)}, other.globs);
  });
  return kept;
}

void widen(Scope& scope, const Scope& other) {
  scope.activation = std::min(scope.activation, other.activation);
  if (glob::covers(scope.globs, other.globs)) return;
  auto negations = negations_kept(scope, other);
  add_all(negations, negations_kept(other, scope));
  std::erase_if(scope.globs, [&](const std::string& pattern) { return glob::covers(other.globs, {pattern}); });
  add_all(scope.globs, other.globs);
  std::erase_if(scope.globs, glob::is_negation);
  scope.globs.insert(scope.globs.end(), negations.begin(), negations.end());
}

}  // namespace

std::string first_few(std::vector<std::string> paths) {
  constexpr std::size_t most_named = 5;
  const auto more = paths.size() > most_named ? fmt::format(" and {} more", paths.size() - most_named) : "";
  paths.resize(std::min(paths.size(), most_named));
  return join(paths, ", ") + more;
}

const Gathering::Parsed& Gathering::parsed(const FileEntry& entry, const Format& reached_as) {
  const auto [at, is_new] = parsed_.try_emplace(entry.path);
  if (is_new) {
    at->second.format = &format_of(entry.path, reached_as);
    at->second.header = header_of_(at->second.format->name, entry);
  }
  return at->second;
}

void Gathering::report_problem(const FileEntry& entry, const Header& header, Level level) {
  diagnostics.push_back(header.problem);
  diagnostics.back().place.file = entry.path;
  diagnostics.back().level = level;
}

bool Gathering::is_wanted(const Loading& loading) const {
  return config.agent.empty() && config.agents.empty()
             ? !loading.ways.empty()
             : loading.binds_all || std::ranges::any_of(loading.ways, &Way::profile);
}

// The file's scope and rank are those of the agent that is asked about, or else those that its author meant.
void Gathering::add_load(RuleFile& file, const Load& load, const Loading& loading) const {
  file.loads.push_back(load);
  if (!load.agent.empty()) add_one(file.agents, load.agent);
  if (load.agent != (loading.binds_all ? "" : config.agent)) return;
  widen(file.scope, load.scope);
  if (!load.seat.name.empty()) add_one(file.seats, load.seat);
  if (!load.doubt.empty()) {
    file.doubt = load.doubt;
  } else if (!loading.other_globs.empty()) {
    file.doubt = "where the globs of a nested rule folder start";
    add_all(file.other_globs, loading.other_globs);
  } else {
    add_all(file.other_globs, load.scope.globs);
  }
}

bool Gathering::add(const Destination& destination, const Format& reached_as, const Loading& loading) {
  const auto& entry = destination.entry;
  const auto& [format, header] = parsed(entry, reached_as);
  if (header.content == Header::Content::foreign) return false;
  entries[entry.path] = entry;
  for (const auto& link : destination.links) entries[link.path] = link;
  if (header.content == Header::Content::unreadable) {
    report_problem(entry, header, Level::error);
    return false;
  }
  const auto [at, is_new] = files.try_emplace(entry.path);
  auto& file = at->second;
  if (is_new) {
    file = {.path = entry.path,
            .blob = entry.blob,
            .format = std::string(format->name),
            .scope = {{}, Activation::manual},
            .mode = loading.mode,
            .task = loading.task,
            .bytes = header.bytes,
            .mentions = std::move(parsed_.at(entry.path).header.mentions)};
    file.loads.reserve(loading.ways.size());
    file.description = FrontMatter(header, entry.path, diagnostics).text("description");
  }
  for (const Way& way : loading.ways) add_load(file, way.load, loading);
  file.binds_all |= loading.binds_all;
  if (file.mode != loading.mode) file.mode.clear();
  file.task &= loading.task;
  return true;
}

}  // namespace rcg::formats
