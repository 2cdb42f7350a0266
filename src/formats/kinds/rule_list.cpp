#include "formats/format.hpp"

namespace rcg::formats {

// Also any YAML or JSON file in another format's folders.
Format rule_list_format() {
  return {.name = "rule-list",
          .files = {"rules.yaml", "rules.yml", "rules.json", "*.rules.yaml", "*.rules.yml", "*.rules.json",
                    "agent-rules.yaml", "agent-rules.yml", "agent-rules.json"},
          .read = read_rule_list,
          .binds_all = true};
}

}  // namespace rcg::formats
