#pragma once

#include <string>
#include <vector>

#include "rcg/model/place.hpp"

namespace rcg {

enum class Level { note, warning, error };

// An edit to the file of a diagnostic. Columns count Unicode code points from 1, and the end is not included.
// Its texts break lines with '\n', whatever the file does.
struct Correction {
  int line = 0;
  int column = 0;
  int end_line = 0;
  int end_column = 0;
  std::string was;
  std::string replacement;
  std::string corrected_lines;  // the lines that it touches, whole, as they read afterwards

  auto operator<=>(const Correction&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(line, column, end_line, end_column, was, replacement, corrected_lines);
  }
};

// Something that was left out, could not be read as intended, or that the repository disproves. Outside the score.
struct Diagnostic {
  Place place;
  std::string code;  // stable, in snake_case
  Level level = Level::warning;
  std::string message;
  // The rest is for a statement that the repository disproves.
  std::string kind;                     // "path", "version" …
  Place evidence;                       // from the top of the repository; it may have no file
  std::vector<Correction> corrections;  // proved, and to be applied together

  auto operator<=>(const Diagnostic&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(place, code, level, message, kind, evidence, corrections);
  }
};

}  // namespace rcg
