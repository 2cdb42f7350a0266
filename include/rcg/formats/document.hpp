#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/diagnostic.hpp"
#include "rcg/model/mention.hpp"
#include "rcg/model/passage.hpp"

namespace rcg::formats {

// One key of the front matter.
struct Setting {
  std::string key;                  // in lower case, without '-' and '_': "alwaysapply"
  std::vector<std::string> values;  // the items of a list, or the one scalar; without quotes
  bool is_list = false;
  int line = 0;

  bool operator==(const Setting&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(key, values, is_list, line);
  }
};

// A mention of another file. Whether an agent loads that file depends on the agent and on the spelling.
struct Import {
  enum class Spelling { at_path, at_link, file_reference };  // @path, @[label](path), #[[file:path]]

  std::string target;  // as written
  Spelling spelling = Spelling::at_path;
  int line = 0;
  bool stands_alone = true;  // white space, and no punctuation, is on both sides of it
  bool fills_line = false;

  bool operator==(const Import&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(target, spelling, line, stands_alone, fills_line);
  }
};

// A document or folder that the prose names. No agent loads it, but the model may open it.
struct Pointer {
  enum class Force { none, mention, read, obey };  // none: it is to be written, or not to be read

  std::string target;  // as written, less an anchor; a folder ends in '/'
  Force force = Force::mention;
  int line = 0;

  bool operator==(const Pointer&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(target, force, line);
  }
};

// All that `resolve` needs to know about a file's content.
struct Header {
  enum class Content {
    rules,
    unreadable,  // `problem` says why
    foreign,     // YAML or JSON that is not a list of agent rules
  };

  enum class Audience { agents, maybe_agents, others };  // of a policy, or of a list that cannot be read

  Content content = Content::rules;
  Diagnostic problem;
  std::vector<Setting> settings;
  std::vector<Import> imports;
  std::vector<Pointer> pointers;
  std::string bare_name;  // the path that is all that the file holds
  int yaml_fault = 0;     // the line at which its front matter stops being YAML; 0: none
  std::vector<Mention> mentions;
  Audience audience = Audience::agents;
  std::size_t bytes = 0;  // 0 if it is blank

  bool operator==(const Header&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(content, problem, settings, imports, pointers, bare_name, yaml_fault, mentions, audience, bytes);
  }
};

// It names no file, so it can be kept per format and blob. The caller fills `place.file` of the diagnostics, and
// reports them if `resolve` lists the file.
struct Document {
  Header header;
  std::vector<Passage> passages;
  std::vector<Diagnostic> diagnostics;
};

// `format` is a `RuleFile::format`. Bad content yields diagnostics, never an exception. Safe to call from any thread.
Document parse(std::string_view format, std::string_view bytes);

}  // namespace rcg::formats
