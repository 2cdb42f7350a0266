#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/written_globs.hpp"
#include "rcg/formats/document.hpp"
#include "rcg/model/scope.hpp"

namespace rcg::formats {

// When a file's front matter has it loaded.
struct Trigger {
  Activation activation = Activation::always;
  std::vector<std::string> globs;    // with Activation::glob; relative to the folder that the file governs
  std::vector<std::string> written;  // the same globs, as the author wrote them
  bool is_list = false;              // they are a YAML list, not one string
  bool is_guess = false;   // the key that the agent goes by is missing, so this is what the author likely meant
  std::string_view lacks;  // the keys, for want of which it is manual
  std::string mode;        // see `RuleFile`
  std::vector<std::string> made_for;  // the agents whose files are generated from it, as written; empty: all
};

// A file's settings, which reports the values it cannot use.
class FrontMatter {
 public:
  FrontMatter(const Header& header, std::string path, std::vector<Diagnostic>& diagnostics);

  const std::string& path() const { return path_; }
  std::string text(std::string_view key) const;
  std::vector<std::string> values(std::string_view key) const;
  // For an agent that reads the front matter as YAML, and needs `keys` in it. `otherwise` says what happens if it
  // fails.
  void require(std::initializer_list<std::string_view> keys, std::string_view otherwise);
  bool is_empty_list(std::string_view key) const;
  std::optional<bool> flag(std::string_view key);
  // The one of `known` that the key holds; "" if it is absent or holds something else.
  std::string_view choice(std::string_view key, std::initializer_list<std::string_view> known);
  // The globs under the first of `keys` that is present.
  std::optional<Trigger> globs(std::initializer_list<std::string_view> keys);

  // As `globs`, for an agent that loads the file always unless `key` limits it. Reports another agent's key for globs.
  Trigger always_or_globs(std::string_view key);
  // For a file whose `key` asks for globs. Without any, only naming the file loads it.
  Trigger required_globs(std::string_view key, std::initializer_list<std::string_view> keys);
  // The model can pick a file by its description. Without one the user must name the file.
  // `keys` would have had it loaded otherwise; an author who wrote `chosen_by` meant to do without them.
  Trigger on_request(std::string_view keys = "", std::string_view chosen_by = "") const;

 private:
  const Setting* find(std::string_view key) const;
  void report(const Setting& setting, const char* code, Level level, std::string message);

  const Header& header_;
  std::string path_;
  std::vector<Diagnostic>& diagnostics_;
};

// `trigger: always_on | glob | model_decision | manual`, which Windsurf and Antigravity share.
Trigger by_trigger_key(FrontMatter& front_matter);

Scope scope_of(const Trigger& trigger, const std::string& folder);

}  // namespace rcg::formats
