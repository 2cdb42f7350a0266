#pragma once

#include <map>
#include <string>
#include <string_view>

#include "rcg/model/glossary.hpp"

namespace rcg::graph {

// Gives all spellings of an entity or corner case one label: the glossary's, or else the first that is met.
class Labels {
 public:
  explicit Labels(const Glossary& glossary);

  const std::string& of(std::string_view spelling);

 private:
  const std::string* in_glossary(std::string_view spelling) const;

  std::map<std::string, std::string> glossary_;
  std::map<std::string, std::string> met_;
};

}  // namespace rcg::graph
