#pragma once

#include <functional>
#include <string>
#include <vector>

#include "rcg/facts/fact.hpp"

namespace rcg::facts {

// A point in the past, counted in steps back from the present.
struct Moment {
  static constexpr int kUncommitted = -1;  // or, in a diff, the change itself
  static constexpr int kLongAgo = 1 << 30;

  int age = kLongAgo;
  std::string commit;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(age, commit);
  }
};

// How something that the project had came to be gone.
struct Loss {
  Moment when;
  std::string path;    // the lost file or folder, or the file that held the thing
  std::string became;  // its new path or name, if that is certain

  template <class Archive>
  void serialize(Archive& archive) {
    archive(when, path, became);
  }
};

struct PathQuery {
  std::vector<std::string> readings;  // whole paths
  std::string tail;                   // if not empty, it may also be at this path below any folder in `home`
  std::string home;
  bool is_folder = false;
};

struct FactQuery {
  std::string key;     // tells this query from all others
  std::string needle;  // text that a manifest must hold to have such a fact
  std::function<bool(const Fact&)> fits;
  std::string file;  // if not empty, the one manifest to look at
};

// A symbol, and a rule file that names it.
struct SymbolQuery {
  std::string name;
  std::string file;
};

}  // namespace rcg::facts
