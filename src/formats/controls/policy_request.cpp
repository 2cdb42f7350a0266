#include "formats/controls/policy_request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/controls/permission_list.hpp"
#include "formats/controls/policy_words.hpp"
#include "rcg/support/wildcard.hpp"

namespace rcg::formats {
namespace {

enum class RequestPart { action, tool, command, path, resource, actor, approval, moment, other };

RequestPart part_of(const PolicyTest& test) {
  if (!test.quoted) return has_policy_word(test.attribute, "approval") ? RequestPart::approval : RequestPart::other;
  auto words = words_of_name(test.attribute);
  if (words.size() > 1 && has_policy_word(words.back(), "qualifier")) words.pop_back();
  const auto is = [&](std::string_view part) { return !words.empty() && has_policy_word(words.back(), part); };
  if (is("command") && (test.comparison == "==" || test.comparison == "!=")) return RequestPart::command;
  if (test.comparison != "==") return RequestPart::other;
  const auto all_values_have = [&](std::string_view kind) {
    return std::ranges::all_of(test.values, [&](const std::string& value) { return has_policy_word(value, kind); });
  };
  if (is("action")) return RequestPart::action;
  if (is("tool")) return RequestPart::tool;
  if (is("path")) return RequestPart::path;
  if (is("resource")) return RequestPart::resource;
  if (is("event") && all_values_have("before")) return RequestPart::moment;
  return is("actor") && all_values_have("agent") ? RequestPart::actor : RequestPart::other;
}

std::string spell_test(const PolicyTest& test) {
  constexpr std::string_view branches = "refs/heads/";
  auto values = test.values;
  for (auto& value : values) value.erase(0, value.starts_with(branches) ? branches.size() : 0);
  std::ranges::sort(values);
  for (auto& value : values) value = test.quoted ? fmt::format("\"{}\"", value) : value;
  return fmt::format("{} {} {}", test.attribute, test.comparison, join(values, " | "));
}

bool is_kind_of_place(std::string_view name) {
  return has_policy_word(name, "branch") || has_policy_word(name, "environment") || has_policy_word(name, "place");
}

bool is_place(std::string_view value) {
  return words_of_name(value).size() == 1 &&
         (has_policy_word(value, "production") || has_policy_word(value, "stage") || has_policy_word(value, "trunk"));
}

// To hold everywhere but in staging is to hold in production, which is how prose would put it.
std::optional<PolicyTest> plainest_case_of(const PolicyTest& test) {
  const auto words = words_of_name(test.attribute);
  if (test.comparison != "!=" || !test.quoted || words.empty()) return std::nullopt;
  for (const auto& [kind, places, place] :
       {std::tuple{"environment", "production", "production"}, {"branch", "trunk", "main"}}) {
    const auto takes_it_in = [places = places, place = place](const std::string& value) {
      return has_policy_word(value, places) || fits_wildcards(value, place) || value.ends_with("heads/*");
    };
    if (has_policy_word(words.back(), kind) && std::ranges::none_of(test.values, takes_it_in))
      return PolicyTest{test.attribute, "==", {place}};
  }
  return std::nullopt;
}

// A rule's tests, sorted by what they say.
class PolicyRequest {
 public:
  PolicyRequest(Effect effect, const std::vector<PolicyTest>& tests) : common_{effect} {
    for (const auto& test : tests) {
      if (!take(test)) common_.conditions.push_back(spell_test(test));
    }
    if (action_ == nullptr || !commands_.empty() || path_ != nullptr) demote(manner_);
    // A command says more than a path, and that more than a resource. The lesser is a condition, unless it is a type.
    if (!commands_.empty()) demote(path_);
    if (!commands_.empty() || path_ != nullptr) demote(resource_);
    if (commands_.empty() && !common_.except.empty()) commands_ = {"*"};
  }

  std::vector<Control> controls() && {
    for (const auto& command : commands_) add(Target::command, {command});
    if (commands_.empty()) {
      for (const auto& action : action_ == nullptr ? Patterns{"*"} : action_->values) add_action(action);
    }
    return std::move(controls_);
  }

 private:
  bool take(const PolicyTest& test) {
    const auto fill = [&](const PolicyTest*& slot) { return slot == nullptr && (slot = &test) != nullptr; };
    switch (part_of(test)) {
      case RequestPart::action:
      case RequestPart::tool:
        return fill(action_);
      case RequestPart::command:
        return take_command(test);
      case RequestPart::path:
        return fill(path_);
      case RequestPart::resource:
        return take_place(test) || fill(resource_);
      case RequestPart::actor:
        return take_actor(test);
      case RequestPart::approval:
        return take_approval(test);
      case RequestPart::moment:
        return true;
      case RequestPart::other:
        return take_manner(test);
    }
    return false;
  }

  bool take_command(const PolicyTest& test) {
    if (test.comparison == "!=") {
      common_.except.insert(common_.except.end(), test.values.begin(), test.values.end());
    } else if (commands_.empty()) {
      commands_ = test.values;
    } else if (test.values.size() == 1) {
      common_.also.push_back(test.values.front());
    } else {
      return false;
    }
    return true;
  }

  // `Branch::"main"` and a target "production" are where the act is done, as in "push to main".
  bool take_place(PolicyTest test) {
    for (auto& value : test.values) {
      const auto gap = value.rfind(' ');
      if (gap != std::string::npos && is_kind_of_place(value.substr(gap + 1))) {
        test.attribute = ascii_lower(value.substr(gap + 1));
        value.resize(gap);
      } else if (!is_place(value)) {
        return false;
      }
    }
    common_.conditions.push_back(spell_test(test));
    return true;
  }

  bool take_manner(const PolicyTest& test) {
    const auto words = words_of_name(test.attribute);
    const bool is_true = !test.quoted && test.values.front() == (test.comparison == "==" ? "true" : "false");
    if (!is_true || words.empty() || !has_policy_word(words.back(), "manner")) return false;
    manner_ = &test;
    return true;
  }

  bool take_actor(const PolicyTest& test) {
    if (!common_.actor.empty()) return false;
    const auto words = words_of_name(join(test.values, " "));
    const auto is_generic = [](const std::string& word) { return has_policy_word(word, "any agent"); };
    if (!std::ranges::all_of(words, is_generic)) common_.actor = join(words, " ");
    return true;
  }

  // To deny what is not approved is to ask.
  bool take_approval(const PolicyTest& test) {
    const bool is_unapproved = test.values.front() == (test.comparison == "==" ? "false" : "true");
    if (!is_unapproved || common_.effect != Effect::deny) return false;
    common_.effect = Effect::ask;
    return true;
  }

  void demote(const PolicyTest*& slot) {
    const auto* test = std::exchange(slot, nullptr);
    const auto is_type = [](const std::string& value) {
      return words_of_name(value).size() == 1 && has_policy_word(value, "plain type") && !has_text(value, "*");
    };
    if (test != nullptr && !std::ranges::all_of(test->values, is_type)) common_.conditions.push_back(spell_test(*test));
  }

  void add(Target target, Patterns patterns, std::string resource = "") {
    auto& control = controls_.emplace_back(common_);
    control.target = target;
    control.patterns = std::move(patterns);
    control.resource = std::move(resource);
  }

  void add_action(const std::string& action) {
    auto parts = words_of_name(action);
    if (manner_ != nullptr) parts.insert(parts.begin(), words_of_name(manner_->attribute).back());
    const auto words = action == "*" ? action : join(parts, " ");
    if (path_ != nullptr) {
      const bool reads = action == "*" || has_policy_word(action, "read");
      const bool writes = action == "*" || has_policy_word(action, "write");
      for (const auto& path : path_->values) {
        if (reads) add(Target::read, globs_of_wildcards(path));
        if (writes) add(Target::write, globs_of_wildcards(path));
        if (!reads && !writes) add(Target::action, {words}, path);
      }
    } else if (resource_ != nullptr) {
      for (const auto& resource : resource_->values) add(Target::action, {words}, join(words_of_name(resource), " "));
    } else if (action.starts_with("mcp__")) {
      add(Target::mcp, {mcp_pattern(action)});
    } else if (has_policy_word(action, "shell")) {
      add(Target::command, {"*"});
    } else if (parts.size() > 1 && is_place(parts.back())) {
      // "deploy_to_production"
      const std::string place = parts.back();
      parts.pop_back();
      if (parts.size() > 1 && has_policy_word(parts.back(), "preposition")) parts.pop_back();
      add(Target::action, {join(parts, " ")});
      controls_.back().conditions.push_back(spell_test({"place", "==", {place}}));
    } else {
      add(Target::action, {words});
      if (action_ != nullptr && part_of(*action_) == RequestPart::tool) add(Target::tool, {action});
    }
  }

  Control common_;
  Patterns commands_;
  const PolicyTest* action_ = nullptr;
  const PolicyTest* manner_ = nullptr;
  const PolicyTest* path_ = nullptr;
  const PolicyTest* resource_ = nullptr;
  std::vector<Control> controls_;
};

}  // namespace

PolicyTest PolicyTest::negated() && {
  constexpr std::string_view opposites[] = {"==", "!=", "<", ">=", ">", "<="};
  comparison = opposites[(std::ranges::find(opposites, comparison) - std::begin(opposites)) ^ 1];
  return std::move(*this);
}

std::vector<Control> controls_of_tests(Effect effect, const std::vector<PolicyTest>& tests) {
  auto controls = PolicyRequest(effect, tests).controls();
  auto plainer = tests;
  for (PolicyTest& test : plainer) {
    const auto instance = plainest_case_of(test);
    if (!instance) continue;
    test = *instance;
    std::ranges::move(PolicyRequest(effect, plainer).controls(), std::back_inserter(controls));
    break;
  }
  return controls;
}

}  // namespace rcg::formats
