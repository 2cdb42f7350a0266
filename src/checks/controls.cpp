#include "checks/controls.hpp"

#include "checks/acts.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/wildcard.hpp"

namespace rcg::checks {
namespace {

using Target = Control::Target;

constexpr std::size_t kLongestPath = 200;

bool is_on_files(Target target) { return target == Target::read || target == Target::write; }

// Prose does not keep the letter case of a server's name.
bool fits_name(Target target, const std::string& pattern, const std::string& name) {
  return target == Target::mcp ? fits_wildcards(ascii_lower(pattern), ascii_lower(name))
                               : fits_wildcards(pattern, name);
}

// Whether some of what `pattern` stands for is among `patterns`.
bool meets_any(Target target, const std::vector<std::string>& patterns, const std::string& pattern) {
  if (is_on_files(target)) return glob::witness(patterns, {pattern}).has_value();
  return std::ranges::any_of(patterns, [&](const std::string& other) {
    return fits_name(target, other, pattern) || fits_name(target, pattern, other);
  });
}

void add_path(const ClaimRef& prose, const std::string& name, std::vector<Mention>& mentions) {
  const Act& act = prose.get<Act>();
  const bool is_path =
      name.find_first_of("./") != std::string::npos && name.find_first_of(" (<{[\\$@:") == std::string::npos;
  if (!is_path || name.size() > kLongestPath || (act.verb != "read" && act.verb != "modify" && act.verb != "overwrite"))
    return;
  // To keep off `.env` is to keep off any.
  const bool is_anywhere =
      (prose->bans() || act.gate == Act::Gate::ask_first) && name.find_first_of("/*") == std::string::npos;
  for (std::string& pattern : glob::from_written(is_anywhere ? "**/" + name : name)) {
    mentions.push_back({act.verb == "read" ? Target::read : Target::write, std::move(pattern), name});
    break;
  }
}

// "`mcp__github__create_issue`", "the context7 MCP server", "`WebSearch`", "docs.example.com"
void add_tools(const Phrase& phrase, std::vector<Mention>& mentions) {
  std::string text = phrase.text;
  std::erase(text, '`');
  const auto words = split_words(text);
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string name(*word);
    if (name.starts_with("mcp__")) {
      const auto gap = name.find("__", 5);
      mentions.push_back(
          {Target::mcp, name.substr(5, gap - 5) + "/" + (gap == std::string::npos ? "*" : name.substr(gap + 2)), name});
    } else if (word + 1 != words.end() && ascii_lower(word[1]) == "mcp") {
      mentions.push_back({Target::mcp, ascii_lower(name) + "/*", name, true});
    } else if (const auto scheme = name.find("://"); has_text(name, ".")) {
      const auto host = name.substr(scheme == std::string::npos ? 0 : scheme + 3);
      mentions.push_back({Target::host, ascii_lower(host.substr(0, host.find('/'))), name, true});
    } else if (has_text(phrase.text, '`' + name + '`') || has_text(text, name + " tool")) {
      mentions.push_back({Target::tool, name, name, true});
    }
  }
}

}  // namespace

const Control& control_of(const ClaimRef& entry) {
  return entry.statement().declared->controls.at(
      static_cast<std::size_t>(entry.claim - entry.statement().claims.begin()));
}

std::string home_of(const ClaimRef& entry) {
  const auto& globs = entry.file().scope.globs;
  return globs.empty() ? "" : globs.front().substr(0, globs.front().size() - 2);
}

bool takes_in(const Control& control, const std::string& pattern) {
  if (is_on_files(control.target)) {
    return std::ranges::any_of(control.patterns, [&](const std::string& glob) {
      return glob.starts_with('<') == pattern.starts_with('<') && glob::covers({glob}, {pattern}) &&
             (glob.ends_with("/**") || !glob::witness(control.except, {pattern}));
    });
  }
  const auto fits = [&](const std::string& other) { return fits_name(control.target, other, pattern); };
  return std::ranges::any_of(control.patterns, fits) && std::ranges::all_of(control.also, fits) &&
         !meets_any(control.target, control.except, pattern);
}

bool are_evaluated_together(const ClaimRef& a, const ClaimRef& b) {
  const auto& enforcer = control_of(a).enforcer;
  if (enforcer.empty() || enforcer != control_of(b).enforcer) return false;
  // An agent takes all its files together, and a set of policies is one folder.
  return a.file().agents.empty() ? folder_of(a.file().path) == folder_of(b.file().path) : home_of(a) == home_of(b);
}

bool is_overruled(const ClaimRef& entry, const std::string& pattern, const ClaimRefs& controls) {
  const Control& weak = control_of(entry);
  return std::ranges::any_of(controls, [&](const ClaimRef& other) {
    const Control& strong = control_of(other);
    if (strong.effect < Control::Effect::ask || strong.effect <= weak.effect || strong.target != weak.target ||
        strong.rank < weak.rank)
      return false;
    // A policy without an enforcer is still written for its denials to count.
    return (weak.enforcer.empty() ? &other.file() == &entry.file() : are_evaluated_together(entry, other)) &&
           takes_in(strong, pattern);
  });
}

bool is_lifted(const ClaimRef& entry, const std::string& pattern, const ClaimRefs& controls) {
  const Control& strict = control_of(entry);
  return std::ranges::any_of(controls, [&](const ClaimRef& other) {
    const Control& mild = control_of(other);
    return mild.rank > strict.rank && mild.effect < strict.effect && mild.target == strict.target &&
           are_evaluated_together(entry, other) && meets_any(mild.target, mild.patterns, pattern);
  });
}

bool has_conditions_met(const ClaimRef& entry, const ClaimRef& prose) {
  const auto is_named = [&](const Term& term) { return std::ranges::binary_search(prose.statement().keys, term.key); };
  return !is_done_elsewhere(entry, prose) && std::ranges::all_of(entry->limits, [&](const Phrase& limit) {
    return limit.role == Role::place && limit.head() != nullptr &&
           (limit.is_list ? std::ranges::any_of(limit.terms, is_named) : is_named(*limit.head()));
  });
}

bool is_done_elsewhere(const ClaimRef& entry, const ClaimRef& prose) {
  const auto stages_of = [](const ClaimRef& ref) {
    std::vector<Facet> stages;
    for (const Phrase& limit : ref->limits) {
      if (limit.role != Role::place || limit.is_negated) continue;
      std::ranges::copy_if(limit.facets, std::back_inserter(stages),
                           [](const Facet& facet) { return facet.name == "stage"; });
    }
    return stages;
  };
  const auto ours = stages_of(entry);
  const auto theirs = stages_of(prose);
  return !ours.empty() && !theirs.empty() && std::ranges::find_first_of(ours, theirs) == ours.end();
}

std::string verdict_of(const Control& control) {
  constexpr std::string_view verbs[] = {"allows", "pre-approves", "asks before", "denies"};
  return fmt::format("{} {}", control.enforcer.empty() ? "the policy" : control.enforcer,
                     verbs[static_cast<std::size_t>(control.effect)]);
}

bool binds(const ClaimRef& entry, const ClaimRef& prose) {
  const auto& agents = entry.file().agents;
  return agents.empty() || prose.file().agents.empty() ||
         std::ranges::find_first_of(agents, prose.file().agents) != agents.end();
}

bool always_binds(const ClaimRef& entry, const ClaimRef& prose) {
  // A list in a subfolder holds only for an agent that is started there, and a file that is loaded on request may be
  // for a session with other settings.
  const bool is_elsewhere = !entry.file().agents.empty() && !prose.file().path.starts_with(home_of(entry));
  return binds(entry, prose) && !is_elsewhere && control_of(entry).certain &&
         prose.statement().scope->activation < Activation::model;
}

std::vector<Mention> mentions_in(const ClaimRef& prose) {
  const Act& act = prose.get<Act>();
  std::vector<Mention> mentions;
  // To rule out `cd x && git log` is to rule out neither part.
  const bool is_compound = std::ranges::any_of(
      act.objects, [](const Phrase& thing) { return has_text(thing.text, "&&") || has_text(thing.text, "|"); });
  for (const Command* command : commands_run(act)) {
    if (!is_compound || !prose->bans()) mentions.push_back({Target::command, command->text, command->text});
  }
  for (const Phrase& thing : act.objects) {
    if (thing.role == Role::means || act.verb == "use" || act.verb == "access" || act.verb == "fetch")
      add_tools(thing, mentions);
    for (const Term& term : thing.terms) {
      if (term.shape < Shape::code || thing.role != Role::object) continue;
      // The extractor finds only the programs that it knows. A control may name any.
      if (act.verb == "run" && thing.commands.empty() && is_lower(term.key.front()))
        mentions.push_back({Target::command, term.key, term.key, true});
      add_path(prose, term.key, mentions);
    }
  }
  return mentions;
}

std::string seen_by(const ClaimRef& entry, const Mention& mention) {
  const Control& control = control_of(entry);
  const bool is_for_everything = control.patterns.front() == "*" || control.patterns.front() == "*/*";
  if (control.target != mention.target || (mention.is_guess && is_for_everything)) return "";
  const std::string home = is_on_files(mention.target) ? home_of(entry) : "";
  return mention.pattern.substr(mention.pattern.starts_with(home) ? home.size() : 0);
}

}  // namespace rcg::checks
