#include "rcg/judge/precedence.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "rcg/glob/glob.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/text.hpp"

namespace rcg::judge {
namespace {

using Basis = Supersedes::Basis;

}  // namespace

Precedence::Precedence(const Corpus& corpus, const std::string& target) : corpus_(corpus) {
  for (const RuleFile& file : corpus.files) {
    std::erase_if(seats_.emplace_back(file.seats), [&](const ChainSeat& seat) {
      return !target.empty() && !seat.folder.empty() && !target.starts_with(seat.folder + '/');
    });
  }
  std::size_t file = 0;
  for (const auto& rule : corpus.statements) {
    while (corpus.files.at(file).path != rule.place.file) ++file;
    file_of_rule_.push_back(file);
  }
  add_depth_edges();
  add_listed_edges();
  add_written_edges();
}

void Precedence::add_edge(std::size_t winner, const Edge& edge) {
  auto& edges = edges_[winner];
  const auto same = [&](const Edge& other) { return other.loser == edge.loser && other.basis == edge.basis; };
  if (winner != edge.loser && std::none_of(edges.begin(), edges.end(), same)) edges.push_back(edge);
  any_declared_ |= edge.basis == Basis::declared;
}

// Each file points at the nearest files of its name above it; the rest follows by transitivity.
void Precedence::add_depth_edges() {
  std::multimap<ChainSeat, std::size_t> seated;
  for (std::size_t file = 0; file < corpus_.files.size(); ++file) {
    for (const auto& seat : seats_[file]) seated.emplace(seat, file);
  }
  for (const auto& [seat, file] : seated) {
    auto above = seat;
    while (above.overrides || !above.folder.empty()) {
      if (!std::exchange(above.overrides, false)) above.folder = folder_of(above.folder);
      for (auto [entry, end] = seated.equal_range(above); entry != end; ++entry)
        add_edge(file, {entry->second, Basis::deeper_file});
      if (seated.contains(above)) break;
    }
  }
}

// A name is tried as a path from the declaring file, then from the root, then as a file name, folder or glob.
std::vector<std::size_t> Precedence::files_named(std::string_view name, std::size_t from) const {
  const auto& files = corpus_.files;
  if (name == Ranking::this_file) return {from};
  auto wanted = ascii_lower(name);
  while (wanted.starts_with("./") || wanted.starts_with("../") || wanted.starts_with('/'))
    wanted.erase(0, wanted.find('/') + 1);
  if (wanted.ends_with('/')) wanted.pop_back();
  const auto beside = ascii_lower(folder_of(files[from].path)) + "/" + wanted;
  for (int attempt = 0; attempt < 3; ++attempt) {
    const auto fits = [&](const std::string& written) {
      const auto path = ascii_lower(written);
      if (attempt < 2) return path == (attempt == 0 ? beside : wanted);
      return name == Ranking::all_others || has_text("/" + path + "/", "/" + wanted + "/") ||
             glob::matches(wanted, path);
    };
    std::vector<std::size_t> found;
    for (std::size_t file = 0; file < files.size(); ++file) {
      const auto& aliases = files[file].aliases;
      if ((attempt == 1 || file != from) &&
          (fits(files[file].path) || std::any_of(aliases.begin(), aliases.end(), fits)))
        found.push_back(file);
    }
    if (!found.empty()) return found;
  }
  return {};
}

void Precedence::add_listed_edges() {
  const auto& rules = corpus_.statements;
  std::multimap<std::string_view, std::size_t> by_name;
  std::map<std::pair<std::size_t, std::string_view>, std::vector<std::size_t>> declarers;  // by file and target
  std::vector<std::size_t> rule_counts(corpus_.files.size());
  for (std::size_t rule = 0; rule < rules.size(); ++rule) {
    if (!rules[rule].is_rule) continue;
    ++rule_counts[file_of_rule_[rule]];
    if (!rules[rule].declared->name.empty()) by_name.emplace(rules[rule].declared->name, rule);
    for (const auto& target : rules[rule].declared->supersedes)
      declarers[{file_of_rule_[rule], target}].push_back(rule);
  }
  for (const auto& [key, declaring] : declarers) {
    const auto [file, target] = key;
    std::vector<std::size_t> losers;
    for (auto [entry, end] = by_name.equal_range(target); entry != end; ++entry)
      losers.push_back(node_of_rule(entry->second));
    if (losers.empty()) losers = files_named(target, file);
    if (losers.empty()) {
      diagnostics_.push_back({rules[declaring.front()].place, "unknown_supersedes", Level::warning,
                              fmt::format("supersedes \"{}\", which is neither a rule's id nor a rule file", target)});
    }
    const bool whole_file = declaring.size() == rule_counts[file] && rules[declaring.front()].declared->name.empty();
    for (const auto loser : losers) {
      for (const auto rule : declaring)
        add_edge(whole_file ? file : node_of_rule(rule), {loser, Basis::declared, rule});
    }
  }
}

void Precedence::add_written_edges() {
  for (std::size_t rule = 0; rule < corpus_.statements.size(); ++rule) {
    for (const Claim& claim : corpus_.statements[rule].claims) {
      if (const auto* ranking = claim.as<Ranking>()) {
        for (const auto winner : files_named(ranking->winner, file_of_rule_[rule])) {
          for (const auto loser : files_named(ranking->loser, file_of_rule_[rule])) {
            // "The nearest AGENTS.md wins" restates depth; it does not turn it round.
            if (ranking->winner == Ranking::this_file || !is_deeper(loser, winner))
              add_edge(winner, {loser, Basis::declared, rule});
          }
        }
      }
    }
  }
}

std::vector<bool> Precedence::reachable(std::vector<std::size_t> from, bool declared_only) const {
  std::vector<bool> reached(corpus_.files.size() + corpus_.statements.size());
  while (!from.empty()) {
    const auto out = edges_.find(from.back());
    from.pop_back();
    if (out == edges_.end()) continue;
    for (const auto& edge : out->second) {
      if (reached[edge.loser] || (declared_only && edge.basis != Basis::declared)) continue;
      reached[edge.loser] = true;
      from.push_back(edge.loser);
      if (edge.loser >= corpus_.files.size()) from.push_back(file_of_rule_[edge.loser - corpus_.files.size()]);
    }
  }
  return reached;
}

bool Precedence::outranks(std::size_t a, std::size_t b, bool declared_only) const {
  const auto reached = reachable({node_of_rule(a), file_of_rule_[a]}, declared_only);
  return reached[node_of_rule(b)] || (file_of_rule_[a] != file_of_rule_[b] && reached[file_of_rule_[b]]);
}

bool Precedence::is_deeper(std::size_t file, std::size_t than) const {
  const auto& theirs = seats_[than];
  return std::any_of(seats_[file].begin(), seats_[file].end(), [&](const ChainSeat& seat) {
    return std::any_of(theirs.begin(), theirs.end(), [&](const ChainSeat& other) {
      return seat.name == other.name &&
             (seat.folder == other.folder ? seat.overrides && !other.overrides : is_below(seat.folder, other.folder));
    });
  });
}

// What an author declares counts before what follows from where a file lies.
std::optional<Precedence::Rank> Precedence::rank(std::size_t a, std::size_t b) const {
  const auto decide = [](bool first, bool second, Basis basis) {
    return first == second ? std::nullopt : std::optional(Rank{first, basis});
  };
  if (any_declared_) {
    const bool first = outranks(a, b, true);
    const bool second = outranks(b, a, true);
    if (first || second) return decide(first, second, Basis::declared);
  }
  const auto ours = corpus_.statements[a].declared->priority.value_or(0);
  const auto theirs = corpus_.statements[b].declared->priority.value_or(0);
  if (ours != theirs) return Rank{ours > theirs, Basis::priority};
  const auto by_depth = decide(is_deeper(file_of_rule_[a], file_of_rule_[b]),
                               is_deeper(file_of_rule_[b], file_of_rule_[a]), Basis::deeper_file);
  return by_depth || !any_declared_ ? by_depth : decide(outranks(a, b, false), outranks(b, a, false), Basis::declared);
}

std::vector<Supersedes> Precedence::edges() const {
  const auto place_of = [&](std::size_t node) {
    return node < corpus_.files.size() ? Place{corpus_.files[node].path}
                                       : corpus_.statements[node - corpus_.files.size()].place;
  };
  std::vector<Supersedes> all;
  for (const auto& [winner, edges] : edges_) {
    for (const auto& edge : edges) all.push_back({place_of(winner), place_of(edge.loser), edge.basis});
  }
  return all;
}

// One pair for each strongly connected set of declarations.
std::vector<Precedence::Cycle> Precedence::cycles() const {
  std::vector<Cycle> found;
  std::set<std::size_t> reported;
  for (const auto& [winner, edges] : edges_) {
    if (!any_declared_ || reported.contains(winner)) continue;
    const auto ahead = reachable({winner}, true);
    if (!ahead[winner]) continue;
    std::set<std::size_t> members;
    for (const auto& [node, unused] : edges_) {
      if (ahead[node] && reachable({node}, true)[winner]) members.insert(node);
    }
    std::set<std::size_t> declarers;
    for (const auto member : members) {
      for (const auto& edge : edges_.at(member)) {
        if (edge.basis == Basis::declared && members.contains(edge.loser)) declarers.insert(edge.declared_by);
      }
    }
    reported.insert(members.begin(), members.end());
    if (declarers.size() > 1) found.push_back({*declarers.begin(), *declarers.rbegin()});
  }
  return found;
}

}  // namespace rcg::judge
