#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/place.hpp"

namespace rcg::facts {

// One thing that a manifest says of its project.
struct Fact {
  enum class Kind : std::uint8_t {
    runner,      // `subject` reads this file
    task,        // of the runner `subject`. A `*` in the name is any text; the value is what it does
    include,     // the runner `subject` also reads the file `name`
    package,     // the name of the package in this folder
    dependency,  // the value is its version, if one is given
    version,     // of a language or tool
    manager,     // the package manager that the project asks for
    trace,       // the file mentions this tool
    setting,     // `subject` is the language that it is for, if it is for one
    branch,      // that CI runs on
    unreadable,  // the value says why; `subject` is the runner whose tasks it would have told
  };
  // What a version allows.
  enum class Bound : std::uint8_t {
    exact,
    compatible,   // later ones with the same major
    floor,        // any later one
    requirement,  // the same, and the project refuses an earlier one
    incidental,   // it is used somewhere, as in one job of CI
  };

  Kind kind = Kind::task;
  std::string subject;
  std::string name;
  std::string value;
  Bound bound = Bound::exact;
  Place place;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(kind, subject, name, value, bound, place);
  }
};

// The names of settings, which are also the names of the measures and decisions that claims have.
inline constexpr std::string_view kLineLength = "line length";
inline constexpr std::string_view kIndentation = "indentation";  // "tab", "space" or a number of spaces
inline constexpr std::string_view kQuoteStyle = "quote style";   // "single quote" or "double quote"
inline constexpr std::string_view kCoverage = "test coverage";

// Whether rcg reads facts from a file of this name.
bool is_manifest(std::string_view path);
// `path` must be a manifest's. Bad content, or none, yields an `unreadable` fact, never an exception.
std::vector<Fact> read_manifest(const std::string& path, std::optional<std::string_view> bytes);

// The one spelling of a language or package: "Node.js" and "nodejs" are "node".
std::string product_key(std::string_view name);
// Those that the words before a version may stand for, the most exact first.
std::vector<std::string> product_keys_of(std::string_view words);
// As data/facets.txt names it; an extension of no known language stands for itself.
std::string language_of_extension(std::string_view extension);
// A build has such a task only if its files say so.
bool is_task_of_gradle_plugin(std::string_view task);

}  // namespace rcg::facts
