#include "rcg/graph/finder.hpp"

#include <algorithm>
#include <climits>
#include <filesystem>
#include <set>

#include "rcg/support/text.hpp"

namespace rcg::graph {
namespace {

constexpr std::size_t kShortestPrefix = 4;

// 0 unless `text` is a line number.
int line_number(std::string_view text) {
  const bool is_number = text.size() < 10 && std::ranges::all_of(text, is_digit);
  return is_number ? static_cast<int>(parse_number(text)) : 0;
}

}  // namespace

Finder::Finder(const Corpus& corpus, const Graph& graph) : corpus_(corpus) {
  for (const std::size_t index : corpus.rules()) {
    const Statement& rule = corpus.statements[index];
    if (!rule.declared->name.empty()) by_folded_name_.emplace(ascii_lower(rule.declared->name), index);
    by_hash_.emplace(rule.id, index);
    if (const std::string& id = graph.vertices[graph.vertex_of_rule[index]].id; id != rule.id) {
      by_hash_.emplace(id, index);
    }
    by_file_[rule.place.file].push_back(index);
  }
}

std::vector<std::size_t> Finder::by_id(std::string_view id) const {
  const std::string lower = ascii_lower(id);
  std::vector<std::size_t> exact;
  std::vector<std::size_t> alike;
  for (auto [each, end] = by_folded_name_.equal_range(lower); each != end; ++each) {
    (corpus_.statements[each->second].declared->name == id ? exact : alike).push_back(each->second);
  }
  if (!exact.empty()) return exact;
  if (!alike.empty() || id.size() < kShortestPrefix) return alike;
  for (auto each = by_hash_.lower_bound(lower); each != by_hash_.end() && each->first.starts_with(lower); ++each) {
    alike.push_back(each->second);
  }
  return alike;
}

const RuleFile* Finder::file(std::string_view path) const {
  const std::string plain = std::filesystem::path(path).lexically_normal().generic_string();
  const auto found = std::ranges::find_if(
      corpus_.files, [&](const RuleFile& known) { return known.path == plain || contains(known.aliases, plain); });
  return found == corpus_.files.end() ? nullptr : &*found;
}

std::vector<std::size_t> Finder::by_place(std::string_view place) const {
  const RuleFile* named = file(place);
  int first = 1;
  int last = INT_MAX;
  if (const std::size_t colon = place.rfind(':'); named == nullptr && colon != std::string_view::npos) {
    named = file(place.substr(0, colon));
    const std::vector<std::string_view> lines = split(place.substr(colon + 1), '-');
    first = lines.size() <= 2 ? line_number(lines.front()) : 0;
    last = line_number(lines.back());
  }
  std::vector<std::size_t> rules;
  if (named == nullptr || first == 0 || !by_file_.contains(named->path)) return rules;
  for (const std::size_t rule : by_file_.at(named->path)) {
    const Place& its = corpus_.statements[rule].place;
    if (its.line <= last && its.end_line >= first) rules.push_back(rule);
  }
  return rules;
}

std::vector<std::size_t> vertices_of(const Graph& graph, const std::vector<std::size_t>& rules) {
  std::set<std::size_t> vertices;
  for (const std::size_t rule : rules) vertices.insert(graph.vertex_of_rule[rule]);
  return {vertices.begin(), vertices.end()};
}

}  // namespace rcg::graph
