#include "formats/trigger.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "rcg/config/input.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::formats {

FrontMatter::FrontMatter(const Header& header, std::string path, std::vector<Diagnostic>& diagnostics)
    : header_(header), path_(std::move(path)), diagnostics_(diagnostics) {}

const Setting* FrontMatter::find(std::string_view key) const {
  const auto found = std::ranges::find(header_.settings, config::plain_key(key), &Setting::key);
  return found == header_.settings.end() ? nullptr : &*found;
}

void FrontMatter::report(const Setting& setting, const char* code, Level level, std::string message) {
  diagnostics_.push_back({{path_, setting.line, setting.line}, code, level, std::move(message)});
}

std::string FrontMatter::text(std::string_view key) const {
  const auto* setting = find(key);
  return setting == nullptr ? "" : join(setting->values, ", ");
}

std::vector<std::string> FrontMatter::values(std::string_view key) const { return glob::split_list(text(key)); }

void FrontMatter::require(std::initializer_list<std::string_view> keys, std::string_view otherwise) {
  if (const int line = header_.yaml_fault; line > 0) {
    diagnostics_.push_back({{path_, line, line},
                            "invalid_front_matter",
                            Level::warning,
                            fmt::format("agents cannot read this front matter, which must be valid YAML and start on "
                                        "the first line, so {}",
                                        otherwise)});
    return;
  }
  for (const auto key : keys) {
    if (find(key) != nullptr) continue;
    diagnostics_.push_back(
        {{path_}, "missing_trigger", Level::note, fmt::format("its front matter has no `{}`, so {}", key, otherwise)});
  }
}

bool FrontMatter::is_empty_list(std::string_view key) const { return find(key) != nullptr && text(key).empty(); }

std::optional<bool> FrontMatter::flag(std::string_view key) {
  const auto* setting = find(key);
  if (setting == nullptr) return std::nullopt;
  const auto value = config::to_bool(text(key));
  if (!value) report(*setting, "bad_setting", Level::warning, fmt::format("`{}` must be true or false", key));
  return value;
}

std::string_view FrontMatter::choice(std::string_view key, std::initializer_list<std::string_view> known) {
  const auto* setting = find(key);
  if (setting == nullptr) return "";
  for (const auto word : known) {
    if (config::plain_key(word) == config::plain_key(text(key))) return word;
  }
  report(*setting, "bad_setting", Level::warning,
         fmt::format("`{}` must be one of {}; rcg reads the file as if it were absent", key, fmt::join(known, ", ")));
  return "";
}

std::optional<Trigger> FrontMatter::globs(std::initializer_list<std::string_view> keys) {
  for (const auto key : keys) {
    const auto* setting = find(key);
    if (setting == nullptr || setting->values.empty()) continue;
    std::vector<std::string> problems;
    Trigger trigger{Activation::glob, to_globs(setting->values, problems), glob::split_list(join(setting->values, ",")),
                    setting->is_list};
    for (auto& problem : problems) report(*setting, "unsupported_glob", Level::warning, std::move(problem));
    return trigger;
  }
  return std::nullopt;
}

Trigger FrontMatter::always_or_globs(std::string_view key) {
  if (auto trigger = globs({key})) return *trigger;
  for (const std::string_view other : {"globs", "paths", "applyTo", "fileMatchPattern"}) {
    const auto* setting = find(other);
    std::vector<std::string> problems;
    if (setting == nullptr || setting->values.empty() || contains(to_globs(setting->values, problems), "**")) continue;
    report(*setting, "ignored_setting", Level::note,
           fmt::format("the agent reads `{}` here, not `{}`, so these rules apply to every file", key, other));
  }
  return {};
}

Trigger FrontMatter::required_globs(std::string_view key, std::initializer_list<std::string_view> keys) {
  if (auto trigger = globs(keys)) return *trigger;
  if (const auto* setting = find(key)) {
    report(*setting, "bad_setting", Level::warning,
           fmt::format("`{}: {}` needs `{}`; without it no file loads these rules", key, text(key), *keys.begin()));
  }
  return {Activation::manual};
}

Trigger FrontMatter::on_request(std::string_view keys, std::string_view chosen_by) const {
  if (!text("description").empty()) return {Activation::model};
  return {.activation = Activation::manual, .lacks = find(chosen_by) == nullptr ? keys : ""};
}

Trigger by_trigger_key(FrontMatter& front_matter) {
  const auto trigger = front_matter.choice("trigger", {"always_on", "glob", "model_decision", "manual"});
  if (trigger == "always_on") return {};
  if (trigger == "glob") return front_matter.required_globs("trigger", {"globs", "glob"});
  if (trigger == "model_decision") return {Activation::model};
  if (trigger == "manual") return {Activation::manual};
  Trigger guess;
  if (!front_matter.flag("alwaysApply").value_or(false)) guess = front_matter.globs({"globs", "glob"}).value_or(guess);
  guess.is_guess = true;
  return guess;
}

Scope scope_of(const Trigger& trigger, const std::string& folder) {
  const auto base = glob::escape(folder);
  if (trigger.activation != Activation::glob) {
    const bool is_nested = trigger.activation == Activation::always && !folder.empty();
    return {{in_folder(base, "**")}, is_nested ? Activation::directory : trigger.activation};
  }
  Scope scope{{}, Activation::glob};
  // Vendors do not say what the globs of a nested rule folder start from, and authors assume either.
  for (const auto& written : trigger.globs) {
    const std::string sign = glob::is_negation(written) ? "!" : "";
    const auto pattern = written.substr(sign.size());
    scope.globs.emplace_back(sign).append(pattern.starts_with(base + "/") ? pattern : in_folder(base, pattern));
  }
  return scope;
}

}  // namespace rcg::formats
