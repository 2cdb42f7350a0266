#pragma once

#include <string>

#include "rcg/model/place.hpp"

namespace rcg {

enum class Level { note, warning, error };

// Something that was left out or could not be read as intended. Outside the score.
struct Diagnostic {
  Place place;
  std::string code;  // stable, in snake_case
  Level level = Level::warning;
  std::string message;

  auto operator<=>(const Diagnostic&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(place, code, level, message);
  }
};

}  // namespace rcg
