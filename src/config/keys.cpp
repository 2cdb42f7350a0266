#include "rcg/config/keys.hpp"

#include "config/fields.hpp"

namespace rcg::config {

std::vector<KeyTable> key_tables() {
  std::vector<KeyTable> all;
  for (const auto& of_file : {keys_of_config(), keys_of_accepted(), keys_of_glossary(), keys_of_records()})
    all.insert(all.end(), of_file.begin(), of_file.end());
  return all;
}

}  // namespace rcg::config
