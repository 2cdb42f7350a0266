#include "checks/acts.hpp"

#include <unordered_map>

namespace rcg::checks {
namespace {

bool is_name_character(char c) { return is_alnum(c) || c == '_'; }
bool is_presence(std::string_view verb) { return vocabulary::is_listed(verb, "presence"); }
bool is_running(std::string_view verb) { return verb == "use" || verb == "run"; }

// `.unwrap()`, `unwrap()` and `unwrap(…)` are one name.
std::string_view bare_name(std::string_view code) {
  for (const std::string_view ending : {"()", "(...)", "(…)"}) {
    if (code.ends_with(ending) && code.size() > ending.size())
      return code.substr(code.starts_with('.') ? 1 : 0, code.size() - ending.size() - (code.starts_with('.') ? 1 : 0));
  }
  return code;
}

bool holds_code(std::string_view code, std::string_view banned) {
  const std::string_view name = bare_name(banned);
  if (bare_name(code) == name) return true;
  if (std::ranges::count_if(name, is_alnum) < 2) return false;
  // A keyword has many uses.
  if (vocabulary::is_listed(name, "globals") && name == banned && !has_text(code, std::string(name) + '('))
    return false;
  const bool is_member = (name != banned || !std::ranges::all_of(name, is_lower)) && !has_text(name, ".") &&
                         !has_text(name, "::") && !vocabulary::is_listed(name, "globals");
  for (auto at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1)) {
    const char before = at == 0 ? ' ' : code[at - 1];
    const std::string_view after = code.substr(at + name.size());
    const char next = after.empty() ? ' ' : after.front();
    const bool starts = !is_name_character(before) && !contains(std::string_view("-/@#$[\"'!="), before) &&
                        (is_member || (before != '.' && before != ':'));
    // `.env` is not `.env.example`, and `expect()` is called.
    const bool ends = !is_name_character(name.back()) ||
                      (!is_name_character(next) && next != '-' && next != '/' &&
                       !(next == '.' && has_text(name, ".")) && (name.size() == banned.size() || next == '('));
    if (starts && ends) return true;
  }
  return false;
}

bool holds_path(std::string_view path, std::string_view banned) {
  if (banned.starts_with("*.")) return path.ends_with(banned.substr(1));
  while (banned.ends_with('*') || banned.ends_with('/')) banned.remove_suffix(1);
  return !banned.empty() && path.starts_with(banned) && (path.size() == banned.size() || path[banned.size()] == '/');
}

bool verbs_agree(const Act& restriction, const Act& act, const Phrase& used, bool is_named) {
  if (restriction.verb == act.verb || contains(act.broader_verbs, restriction.verb))
    return used.role == Role::object || is_running(act.verb);
  if (!is_presence(restriction.verb)) return false;
  // To make a thing is not to use one that is there.
  const bool bans_making = !is_running(restriction.verb) && restriction.verb != "have";
  if (used.role == Role::means) return !bans_making || (is_named && restriction.verb == "add" && !is_running(act.verb));
  if (!is_presence(act.verb))
    return restriction.is_contrast && used.head() != nullptr && used.head()->shape == Shape::name && !act.is_risky;
  if (used.head() != nullptr && used.head()->shape == Shape::name)
    return restriction.verb != "create" || act.verb != "use";
  return bans_making ? !is_running(act.verb) : is_named || (restriction.verb != "run" && act.verb != "run");
}

bool says(const Phrase& phrase, const Term& term) {
  return contains(phrase.implied, term.key) || std::ranges::any_of(phrase.terms, [&](const Term& own) {
           if (term.shape == Shape::path) return own.shape >= Shape::code && holds_path(own.key, term.key);
           if (term.shape == Shape::code) return own.shape >= Shape::code && holds_code(own.key, term.key);
           return own.key == term.key;
         });
}

std::optional<Match> match_thing(const Phrase& thing, const Phrase& used) {
  const Term* head = thing.head();
  const Term* used_head = used.head();
  if (head == nullptr || used_head == nullptr) return std::nullopt;
  // Beside code, a word mostly says what kind it is: "the `any` type", "`SAFETY` comments".
  const auto code = std::ranges::find_if(thing.terms, [](const Term& term) { return term.shape >= Shape::code; });
  if (code != thing.terms.end() && &*code + 1 >= head && code == std::ranges::find_if(thing.terms, &Term::is_telling)) {
    const auto own = std::ranges::find_if(used.terms, [&](const Term& term) { return says({.terms = {term}}, *code); });
    // "The `sqlx` repository" is a repository.
    if (own == used.terms.end()) return std::nullopt;
    const bool is_its_kind = (&*own + 1 == used_head && vocabulary::is_listed(used_head->key, "kinds of code")) ||
                             own->key.starts_with("./");
    if (&*own != used_head && !is_its_kind && (&*code == head || used_head->key != head->key)) return std::nullopt;
    return Match{Match::Kind::code, bare_name(own->key) == bare_name(code->key), thing.text};
  }
  const auto is_said = [&](const Term& term) { return !term.is_telling() || says(used, term); };
  if (!std::ranges::all_of(thing.terms, is_said) ||
      (used_head->key != head->key && !contains(used.implied, head->key) && head->shape < Shape::code))
    return std::nullopt;
  const bool is_exact =
      used.terms.back().key == thing.terms.back().key &&
      std::ranges::all_of(used.terms, [&](const Term& term) { return !term.is_telling() || says(thing, term); });
  return Match{head->shape >= Shape::code   ? Match::Kind::code
               : head->shape == Shape::name ? Match::Kind::name
                                            : Match::Kind::words,
               is_exact, thing.text};
}

// Whether the act, by its verb or by a command, is the one called `verb`, done to `object` if there is one.
bool does(const Act& act, const std::string& verb, const std::string& object) {
  const auto is_named = [&](const Command* command) {
    return !command->act.empty() && (command->act.front() == verb || command->act.front() == "force-" + verb) &&
           (object.empty() || command->act.back() == object);
  };
  const auto is_object = [&](const Phrase& phrase) { return phrase.head() != nullptr && phrase.head()->key == object; };
  return std::ranges::any_of(commands_run(act), is_named) ||
         ((act.verb == verb || contains(act.broader_verbs, verb)) &&
          (object.empty() || std::ranges::any_of(act.objects, is_object)));
}

std::optional<Match> match_command(const Phrase& thing, const Act& restriction, const Act& act) {
  const Command& banned = thing.commands.front();
  // To rule out `cd x && git log` is to rule out neither part.
  if (thing.text.find_first_of("&|;") != std::string::npos || !is_running(restriction.verb)) return std::nullopt;
  // "Mutating git commands" are only some.
  if (std::ranges::count_if(thing.terms, &Term::is_telling) > 1) return std::nullopt;
  const bool is_program = banned.words.size() == 1 && banned.flags.empty();
  for (const Command* run : commands_run(act)) {
    const bool is_launched =
        !run->text.starts_with(run->words.front()) && has_text(run->text, " " + run->words.front());
    const bool only_lists = banned.flags.empty() && (contains(run->flags, "--list") || contains(run->flags, "-l") ||
                                                     contains(run->flags, "--dry-run"));
    if (is_instance(*run, banned) && !only_lists && !(is_program && run->is_incidental) &&
        !(restriction.is_direct && is_launched))
      return Match{Match::Kind::command, run->words == banned.words && run->flags == banned.flags, thing.text};
  }
  const bool is_just_the_act =
      banned.words.size() == 2 && (banned.flags.empty() || banned.act == std::vector<std::string>{"force-push"});
  if (is_just_the_act && banned.act.size() == 1 && act.verb == banned.act.front() && act.is_whole) {
    const bool is_bare = std::ranges::none_of(act.objects, &Phrase::is_telling);
    return Match{is_bare ? Match::Kind::command : Match::Kind::words, is_bare, thing.text};
  }
  return std::nullopt;
}

// What one thing of a restriction needs in an act's statement.
struct Needs {
  std::vector<std::string> keys;
  bool are_all_indexed = true;  // unlike the parts of code, some of which the extractor may not have kept
};

std::vector<Needs> needs_of(const Act& restriction) {
  std::vector<Needs> alternatives;
  for (const Phrase& thing : restriction.objects) {
    Needs needs;
    for (const Term& term : thing.terms) {
      if (term.shape < Shape::code && term.is_telling()) needs.keys.push_back(term.key);
      if (term.shape < Shape::code) continue;
      std::string words = ascii_lower(term.key);
      std::ranges::replace_if(
          words, [](char c) { return !is_name_character(c); }, ' ');
      const auto parts = split_words(words);
      needs = {{parts.begin(), parts.end()}, false};
      if (parts.empty()) needs.keys.push_back(term.key);
      break;
    }
    if (!thing.commands.empty()) {
      needs = {{thing.commands.front().words.front()}};
      if (!thing.commands.front().act.empty()) alternatives.push_back({{thing.commands.front().act.front()}});
    }
    if (!needs.keys.empty()) alternatives.push_back(std::move(needs));
  }
  if (alternatives.empty()) alternatives.push_back({{restriction.verb}});
  return alternatives;
}

// The acts that have each of some keys.
class ActIndex {
 public:
  void want(std::string_view key) { by_key_.try_emplace(key); }

  void add(const ClaimRefs& acts) {
    for (std::size_t i = 0; i < acts.size(); ++i) {
      const auto note = [&](std::string_view key) {
        if (const auto wanted = by_key_.find(key); wanted != by_key_.end()) wanted->second.push_back(i);
      };
      const Act& act = acts[i].get<Act>();
      std::ranges::for_each(acts[i].statement().keys, note);
      note(act.verb);
      std::ranges::for_each(act.broader_verbs, note);
      for (const Command* command : commands_run(act)) {
        note(command->words.front());
        for (const std::string& flag : command->flags) note(split(flag, '-').back());
      }
    }
  }

  // All keys are needed, so the rarest finds every act that can match.
  void add_acts_with(const Needs& needs, std::vector<std::size_t>& found) const {
    const std::vector<std::size_t>* fewest = nullptr;
    for (const std::string& key : needs.keys) {
      const std::vector<std::size_t>& acts = by_key_.at(key);
      if ((needs.are_all_indexed || !acts.empty()) && (fewest == nullptr || acts.size() < fewest->size()))
        fewest = &acts;
    }
    if (fewest != nullptr) found.insert(found.end(), fewest->begin(), fewest->end());
  }

 private:
  std::unordered_map<std::string_view, std::vector<std::size_t>> by_key_;
};

template <class Test>
bool any_act(const Statement& statement, Test test) {
  return std::ranges::any_of(statement.claims, [&](const Claim& claim) {
    return claim.as<Act>() != nullptr && test(claim, *claim.as<Act>());
  });
}

// Whether the act's statement bans the thing too, or names the remedy that the ban offers.
bool agrees(const ClaimRef& ban, const ClaimRef& act) {
  const Act& banned = ban.get<Act>();
  if (any_act(act.statement(),
              [&](const Claim& claim, const Act& other) { return claim.bans() && falls_under(banned, other); }))
    return true;
  return !is_mirrored(ban, act) && any_act(ban.statement(), [&](const Claim& claim, const Act& remedy) {
    return !claim.bans() && std::ranges::any_of(remedy.objects, [&](const Phrase& thing) {
      const Term* head = thing.head();
      return head != nullptr && head->shape >= Shape::name &&
             (holds_code(act.statement().text, head->key) ||
              (head->shape == Shape::path && has_text(act.statement().text, head->key)) ||
              std::ranges::binary_search(act.statement().keys, head->key)) &&
             !match_thing(banned.objects.empty() ? Phrase() : banned.objects.front(), thing);
    });
  });
}

}  // namespace

bool is_instance(const Command& run, const Command& pattern) {
  return run.words.size() >= pattern.words.size() &&
         std::equal(pattern.words.begin(), pattern.words.end(), run.words.begin()) &&
         std::ranges::all_of(pattern.flags, [&](const std::string& flag) { return contains(run.flags, flag); }) &&
         (!pattern.text.starts_with("sudo ") || run.text.starts_with("sudo "));
}

std::vector<const Command*> commands_run(const Act& act) {
  std::vector<const Command*> commands;
  for (const Phrase& object : act.objects) {
    if (!is_running(act.verb) && (object.role != Role::means || vocabulary::is_listed(act.verb, "coexisting")))
      continue;
    for (const Command& command : object.commands) commands.push_back(&command);
  }
  return commands;
}

bool is_about_anything(const Act& act) {
  return vocabulary::is_listed(act.verb, "empty without an object") &&
         std::ranges::none_of(act.objects, &Phrase::is_telling);
}

std::optional<Match> falls_under(const Act& act, const Act& restriction) {
  if (std::ranges::none_of(restriction.objects, &Phrase::is_telling)) {
    // "Don't validate" has an object that went unsaid, and so has "never push it".
    const bool is_clear = restriction.gate != Act::Gate::none ? !is_about_anything(restriction)
                                                              : restriction.is_whole && restriction.objects.empty();
    if (!is_clear || !does(act, restriction.verb, "")) return std::nullopt;
    return Match{act.verb == restriction.verb ? Match::Kind::words : Match::Kind::command, act.objects.empty(),
                 '"' + restriction.own_verb + '"'};
  }
  for (const Phrase& thing : restriction.objects) {
    const Term* head = thing.head();
    if (head == nullptr) continue;
    if (!thing.commands.empty() && is_running(restriction.verb)) {
      if (auto match = match_command(thing, restriction, act)) return match;
      continue;
    }
    const auto has_flag = [&](const Command* run) {
      return contains(run->flags, head->key) || run->text.starts_with(head->key + ' ');
    };
    if (is_running(restriction.verb) && std::ranges::any_of(commands_run(act), has_flag))
      return Match{Match::Kind::command, false, thing.text};
    for (const Phrase& used : act.objects) {
      auto match = match_thing(thing, used);
      if (!match || !verbs_agree(restriction, act, used, match->kind >= Match::Kind::name)) continue;
      if (!is_running(restriction.verb)) match->what = fmt::format("\"{}\" for {}", restriction.own_verb, thing.text);
      return match;
    }
    if (std::ranges::count_if(thing.terms, &Term::is_telling) > 1) continue;
    // "No mocks" bans mocking, "destructive actions" takes in deleting, and `cargo add` adds a dependency.
    if (is_presence(restriction.verb) &&
        ((head->shape == Shape::name && act.verb == head->key) ||
         (restriction.gate != Act::Gate::none && head->key != "modify" && does(act, head->key, ""))))
      return Match{Match::Kind::name, false, thing.text};
    if (act.verb != restriction.verb && is_running(act.verb) && does(act, restriction.verb, head->key))
      return Match{Match::Kind::command, false, fmt::format("\"{}\" for {}", restriction.own_verb, thing.text)};
  }
  return std::nullopt;
}

void for_each_breach(const ClaimRefs& restrictions, const ClaimRefs& acts,
                     const std::function<void(const ClaimRef&, const ClaimRef&, const Match&)>& visit) {
  if (restrictions.empty() || acts.empty()) return;
  std::vector<std::vector<Needs>> needs;
  needs.reserve(restrictions.size());
  ActIndex index;
  for (const ClaimRef& restriction : restrictions) {
    for (const Needs& each : needs.emplace_back(needs_of(restriction.get<Act>()))) {
      for (const std::string& key : each.keys) index.want(key);
    }
  }
  index.add(acts);
  std::vector<std::size_t> others;
  for (std::size_t i = 0; i < restrictions.size(); ++i) {
    const ClaimRef& restriction = restrictions[i];
    others.clear();
    for (const Needs& each : needs[i]) index.add_acts_with(each, others);
    std::ranges::sort(others);
    others.erase(std::unique(others.begin(), others.end()), others.end());
    for (const std::size_t other : others) {
      if (!is_worth_comparing(*restriction.at, *acts[other].at)) continue;
      if (const auto match = falls_under(acts[other].get<Act>(), restriction.get<Act>()))
        visit(restriction, acts[other], *match);
    }
  }
}

void for_each_banned(const Input& input, const std::function<bool(const ClaimRef&)>& is_wanted,
                     const std::function<void(const ClaimRef&, const ClaimRef&, const Match&)>& visit) {
  ClaimRefs bans;
  ClaimRefs acts;
  for (const ClaimRef& ref : input.claims<Act>()) {
    if (ref->bans()) {
      if (ref->form <= Form::description) bans.push_back(ref);
    } else if (ref.get<Act>().gate != Act::Gate::ask_first && is_wanted(ref)) {
      acts.push_back(ref);
    }
  }
  for_each_breach(bans, acts, [&](const ClaimRef& ban, const ClaimRef& act, const Match& match) {
    // "X is not cached" may be a fact about one X, so only the very same act, as an order, stands against it.
    const bool is_comparable =
        ban->form == Form::order || (match.is_exact && act->form == Form::order && !ban.get<Act>().objects.empty());
    if (is_comparable && !agrees(ban, act)) visit(ban, act, match);
  });
}

bool is_mirrored(const ClaimRef& ban, const ClaimRef& act) {
  return any_act(act.statement(), [&](const Claim& claim, const Act& rejected) {
    return claim.bans() && any_act(ban.statement(), [&](const Claim& other, const Act& wanted) {
             return !other.bans() && falls_under(wanted, rejected);
           });
  });
}

std::string describe_ban(const ClaimRef& ban, const Match& match) {
  return fmt::format("One rule {} {}", is_strict(ban->modality) ? "forbids" : "advises against", match.what);
}

}  // namespace rcg::checks
