#include "facts/manifest.hpp"

namespace rcg::facts {

void read_taskfile(Manifest& manifest) {
  const Value file = config::parse_yaml(manifest.text());
  for (const Value& task : at(file, "tasks").items) {
    std::string does = task.text;
    for (const Value& command : at(task, "cmds").items) does += command.text + '\n';
    manifest.task("task", task.key, trim(does), task.line);
    for (const Value& alias : at(task, "aliases").items) manifest.task("task", alias.text);
  }
  for (const Value& included : at(file, "includes").items) {
    manifest.task("task", at(included, "flatten").text == "true" ? "*" : included.key + '*');
    for (const Value& alias : at(included, "aliases").items) manifest.task("task", alias.text + '*');
  }
}

}  // namespace rcg::facts
