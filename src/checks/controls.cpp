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
  return entry.statement().declared.controls.at(
      static_cast<std::size_t>(entry.claim - entry.statement().claims.data()));
}

std::string home_of(const ClaimRef& entry) {
  const auto& globs = entry.file().scope.globs;
  return globs.empty() ? "" : globs.front().substr(0, globs.front().size() - 2);
}

bool takes_in(const Control& control, const std::string& pattern) {
  if (is_on_files(control.target)) {
    return std::ranges::any_of(control.patterns, [&](const std::string& glob) {
      return glob.starts_with('<') == pattern.starts_with('<') && glob::covers({glob}, {pattern});
    });
  }
  // With a star in it, part of it may be excepted.
  const auto meets = [&](const std::string& other) {
    return fits_wildcards(other, pattern) || fits_wildcards(pattern, other);
  };
  const auto fits = [&](const std::string& other) { return fits_wildcards(other, pattern); };
  return fits_any(control.patterns, pattern) && std::ranges::all_of(control.also, fits) &&
         std::ranges::none_of(control.except, meets);
}

bool are_evaluated_together(const ClaimRef& a, const ClaimRef& b) {
  const auto& enforcer = control_of(a).enforcer;
  return !enforcer.empty() && enforcer == control_of(b).enforcer &&
         folder_of(a.file().path) == folder_of(b.file().path);
}

bool is_overruled(const ClaimRef& entry, const std::string& pattern, const ClaimRefs& controls) {
  const Control& weak = control_of(entry);
  return std::ranges::any_of(controls, [&](const ClaimRef& other) {
    const Control& strong = control_of(other);
    if (strong.effect < Control::Effect::ask || strong.effect <= weak.effect || strong.target != weak.target)
      return false;
    // A policy without an enforcer is still written for its denials to count.
    return (weak.enforcer.empty() ? &other.file() == &entry.file() : are_evaluated_together(entry, other)) &&
           takes_in(strong, pattern);
  });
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
         prose.statement().scope.activation < Activation::model;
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
