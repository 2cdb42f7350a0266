#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rcg {

// Something that a rule file names, and that the repository may bear out or disprove.
struct Mention {
  // A `setting` only marks a sentence whose claims may give one.
  enum class Kind : std::uint8_t { path, task, symbol, tool, version, branch, setting };
  enum class Form : std::uint8_t {
    prose,
    code,      // a code span, or the program of a command
    link,      // starts at the file's own folder
    argument,  // of a command; also a name in a block of source code
    diagram,   // an entry of a tree of folders
  };
  enum class Stance : std::uint8_t {
    asserted,
    illustrative,  // an example or a condition, which may well be real
    loose,         // a thing to make, or one that may be absent or elsewhere
    dismissed,     // banned, or said to be gone
  };
  enum class Trait : std::uint8_t {
    none,
    minimum,     // a version
    or_program,  // a task whose runner also starts installed programs by name
    original,    // a path that is said to have copies
    copy,
  };

  Kind kind = Kind::path;
  Form form = Form::prose;
  Stance stance = Stance::asserted;
  Trait trait = Trait::none;
  // A path has no `./`, line number or anchor, but keeps a closing slash. For a version, the words before the number.
  std::string name;
  std::string value;                 // a version's number, a task's runner
  std::string written;               // as it stands on the line, with enough around it to be found again
  std::vector<std::string> folders;  // where it may be meant, by a `cd`, a lead-in or a heading
  std::string package;               // the workspace that a command picks
  int line = 0;
  int group = 0;  // shared by the mentions of one sentence, or of one diagram

  bool operator==(const Mention&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(kind, form, stance, trait, name, value, written, folders, package, line, group);
  }
};

}  // namespace rcg
