#pragma once

#include <string_view>
#include <vector>

// What the reference says of each setting. The parsers know a key only through its entry.
namespace rcg::config {

struct Key {
  std::string_view names;  // separated by spaces, if it has several
  std::string_view usual;  // the default, as it would be written; empty if there is none
  std::string_view meaning;
};

struct KeyTable {
  std::string_view title;
  std::vector<Key> keys;
};

// One for each kind of map in the files under `.rcg/`.
std::vector<KeyTable> key_tables();

}  // namespace rcg::config
