#include <fmt/format.h>

#include "engine/outside_rules.hpp"
#include "engine/settings.hpp"
#include "rcg/formats/resolve.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/policy/chosen_gate.hpp"
#include "rcg/policy/loosening.hpp"
#include "rcg/review/loosening.hpp"
#include "rcg/support/error.hpp"

namespace rcg::engine {
namespace {

void choose_files(const Input& input, config::Config& config) {
  config.agent = input.agent;
  config.is_pack = input.is_plain_folder || !input.root.empty();
  if (!input.only_file.empty()) {
    config.include = {{input.only_file, {glob::escape(input.only_file)}}};
    config.exclude.clear();
    config.default_excludes = false;
    config.supersedes.clear();
    config.constitution.clear();
    config.agents.clear();
  }
  for (const std::string& path : input.also_included) {
    config.include.push_back({path, {glob::escape(path)}});
    std::erase_if(config.exclude, [&](const config::PathPattern& pattern) { return config::matches(pattern, path); });
  }
}

}  // namespace

config::Policy read_policy(formats::FileLookup& files, const Input& input, const Overrides& overrides,
                           ReviewRecords& records, std::vector<Diagnostic>& diagnostics) {
  const auto read_or_go_on = [&](const char* how, const auto& read) {
    try {
      read();
    } catch (const Error& error) {
      if (input.bad_settings == BadSettings::fail || !input.commit) throw;
      diagnostics.push_back({{},
                             "invalid_settings",
                             Level::warning,
                             fmt::format("analysed commit {:.10} {}: {}", input.commit->id, how, error.what())});
    }
  };
  config::Policy decided;
  read_or_go_on("with the default settings", [&] {
    formats::Settings settings = formats::read_settings(files);
    policy::choose_gate(settings.config);
    decided = {std::move(settings.config), std::move(settings.glossary)};
    diagnostics.insert(diagnostics.end(), settings.diagnostics.begin(), settings.diagnostics.end());
  });
  read_or_go_on("without its acceptances", [&] { formats::read_accepted(files, decided); });
  read_or_go_on("without its reviews", [&] { decided.reviews = records.of(input); });

  if (input.is_bare) decided = {{.include = decided.config.include, .constitution = decided.config.constitution}};
  if (input.outside) {
    const Glossary& shared = input.outside->glossary();
    std::ranges::copy(shared.terms, std::back_inserter(decided.glossary.terms));
    std::ranges::copy(shared.choices, std::back_inserter(decided.glossary.choices));
  }
  if (input.glossary != nullptr) decided.glossary = *input.glossary;

  config::Config& config = decided.config;
  if (input.held_to != nullptr) {
    config = policy::without_loosenings(input.held_to->policy.config, config);
    decided.glossary = input.held_to->policy.glossary;
    decided.reviews = review::without_loosenings(input.held_to->policy.reviews, std::move(decided.reviews));
  }
  config.strict_precedence = overrides.strict_precedence.value_or(config.strict_precedence);
  config.min_score = overrides.min_score.value_or(config.min_score);
  policy::override_gate(overrides.gate, config);
  choose_files(input, config);
  return decided;
}

}  // namespace rcg::engine
