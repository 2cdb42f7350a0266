#include <nlohmann/json.hpp>
#include <span>

#include "cli/command_table.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/surroundings.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {
namespace {

using nlohmann::json;

json parameters_json(const std::vector<Parameter>& parameters) {
  json list = json::array();
  for (const Parameter& parameter : parameters) {
    list.push_back({{"names", parameter.names},
                    {"value", parameter.value},
                    {"help", parameter.help},
                    {"heading", parameter.heading},
                    {"repeats", parameter.repeats},
                    {"shared", parameter.is_shared}});
  }
  return list;
}

json keys_json(std::span<const config::Key> keys) {
  json list = json::array();
  for (const config::Key& key : keys)
    list.push_back({{"names", split_words(key.names)}, {"default", key.usual}, {"meaning", key.meaning}});
  return list;
}

json all_declarations() {
  json all{{"environment", keys_json(kEnvironment)}};
  for (const Usage& usage : all_usages()) {
    all["commands"].push_back({{"task", usage.task},
                               {"name", usage.name},
                               {"summary", usage.summary},
                               {"positionals", parameters_json(usage.positionals)},
                               {"options", parameters_json(usage.options)},
                               {"examples", usage.examples}});
  }
  for (const auto& [status, meaning] : kExitMeanings) all["exits"][std::to_string(static_cast<int>(status))] = meaning;
  for (const auto& [title, keys] : config::key_tables()) all["settings"][std::string(title)] = keys_json(keys);
  all["settings"]["git"] = keys_json(kGitSettings);
  return all;
}

}  // namespace

// For scripts/update-reference.sh alone, so its form is no promise.
Action define_declarations(Arguments& /*arguments*/) {
  return [] {
    print_verbatim(all_declarations().dump());
    return Exit::passed;
  };
}

}  // namespace rcg::cli
