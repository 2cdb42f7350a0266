#include <fmt/format.h>

#include <array>
#include <functional>
#include <utility>

#include "commands/editing/json_text.hpp"
#include "commands/hook/manager.hpp"
#include "commands/hook/yaml_config.hpp"

namespace rcg::commands {
namespace {

class Lefthook : public HookManager {
 public:
  explicit Lefthook(std::string file) : file_(std::move(file)) {}

  std::string_view name() const override { return "lefthook"; }
  std::optional<std::string> file_for(std::string_view /*hook*/) const override { return file_; }
  bool is_run_by(std::string_view /*hook*/, std::string_view script) const override {
    return has_text(script, "lefthook");
  }

  bool calls_rcg(const ConfigLines& file, std::string_view hook) const override {
    if (is_toml()) return has_text(file.bytes(), toml_block(hook).front());
    const config::Value root = yaml_of(file);
    const config::Value* own = member_named(root, hook);
    return own != nullptr &&
           holds_value(*own, [&](const config::Value& value) { return runs_rcg(value, job_in_hook(hook)); });
  }

  bool add_call(ConfigLines& file, std::string_view hook) const override {
    if (is_toml()) {
      // A table that is written on one line cannot be added to.
      for (std::size_t i = 0; i < file.size(); ++i) {
        const std::string_view line = trim(file.line(i));
        if (line.starts_with("commands") || line.starts_with(hook)) return false;
      }
      file.insert(file.size(), toml_block(hook));
      return true;
    }
    const config::Value root = yaml_of(file);
    const config::Value* own = member_named(root, hook);
    const config::Value* commands = own != nullptr ? member_named(*own, "commands") : nullptr;
    const std::array<LineBlock, 3> blocks = yaml_blocks(hook);
    if (own == nullptr) {
      file.insert(file.size(), blocks[0]);
    } else if (commands == nullptr) {
      file.insert_below_key(static_cast<std::size_t>(own->line) - 1, blocks[1]);
    } else if (member_named(*commands, "rcg") == nullptr) {
      file.insert_below_key(static_cast<std::size_t>(commands->line) - 1, blocks[2]);
    }
    return calls_rcg(file, hook);
  }

  bool remove_call(ConfigLines& file, std::string_view hook) const override {
    if (is_toml()) return file.erase(toml_block(hook));
    // Two hooks have the same call, so only a block that is this hook's may go.
    const config::Value root = yaml_of(file);
    const config::Value* own = member_named(root, hook);
    if (own == nullptr || !calls_rcg(file, hook)) return false;
    const auto start = static_cast<std::size_t>(own->line) - 1;
    for (const LineBlock& block : yaml_blocks(hook)) {
      ConfigLines edited = file;
      if (!edited.erase(block, start) || calls_rcg(edited, hook)) continue;
      file = edited;
      return true;
    }
    return false;
  }

 private:
  bool is_toml() const { return file_.ends_with(".toml"); }

  static LineBlock toml_block(std::string_view hook) {
    LineBlock block{fmt::format("[{}.commands.rcg]", hook), fmt::format("run = '{}'", call_in_hook(hook))};
    if (hook == "post-rewrite") block.emplace_back("use_stdin = true");
    return block;
  }

  // For a file without the hook, a hook without commands, and a hook with some.
  static std::array<LineBlock, 3> yaml_blocks(std::string_view hook) {
    LineBlock command{"rcg:", "  run: " + call_in_hook(hook)};
    if (hook == "post-rewrite") command.emplace_back("  use_stdin: true");
    const auto under = [](std::string_view key, const LineBlock& children) {
      LineBlock block{fmt::format("{}:", key)};
      for (const std::string& line : children) block.push_back("  " + line);
      return block;
    };
    return {under(hook, under("commands", command)), under("commands", command), command};
  }

  std::string file_;
};

class JsonLefthook : public Lefthook {
 public:
  using Lefthook::Lefthook;

  bool calls_rcg(const ConfigLines& file, std::string_view hook) const override {
    ConfigLines copy = file;
    return edit(copy, [&](const JsonText& json) {
      const std::string own = json.value().value(hook, JsonText::Value()).dump();
      return has_text(own, "rcg") && has_text(own, job_in_hook(hook));
    });
  }

  bool add_call(ConfigLines& file, std::string_view hook) const override {
    return edit(file, [&](JsonText& json) {
      json.add(place_in(hook), command_in(hook));
      return true;
    });
  }

  bool remove_call(ConfigLines& file, std::string_view hook) const override {
    return edit(file, [&](JsonText& json) {
      JsonText::Pointer place = place_in(hook);
      if (json.find(place) == nullptr || *json.find(place) != command_in(hook)) return false;
      do {
        json.erase(place);
        place.pop_back();
      } while (!place.empty() && json.is_blank(place));
      return true;
    });
  }

 private:
  static JsonText::Pointer place_in(std::string_view hook) {
    return JsonText::Pointer(fmt::format("/{}/commands/rcg", hook));
  }

  static JsonText::Value command_in(std::string_view hook) {
    JsonText::Value command{{"run", call_in_hook(hook)}};
    if (hook == "post-rewrite") command["use_stdin"] = true;
    return command;
  }

  // False too if the file does not parse.
  static bool edit(ConfigLines& file, const std::function<bool(JsonText&)>& change) {
    try {
      JsonText json(file.bytes());
      if (!change(json)) return false;
      file = ConfigLines(json.bytes());
      return true;
    } catch (const Error&) {
      return false;
    }
  }
};

}  // namespace

std::unique_ptr<HookManager> find_lefthook(const std::filesystem::path& work_tree) {
  for (const char* extension : {".yml", ".yaml", ".json", ".jsonc", ".toml"}) {
    for (const std::string name : {"lefthook", ".lefthook", ".config/lefthook"}) {
      if (!exists(work_tree / (name + extension))) continue;
      if (has_text(extension, ".json")) return std::make_unique<JsonLefthook>(name + extension);
      return std::make_unique<Lefthook>(name + extension);
    }
  }
  return nullptr;
}

}  // namespace rcg::commands
