#pragma once

#include <string>
#include <vector>

#include "rcg/model/rule_file.hpp"
#include "rcg/model/statement.hpp"

namespace rcg::judge {

// What every one of the globs, or a plain path, says of the files that it matches: their language, their tier.
std::vector<Facet> facets_of_globs(const std::vector<std::string>& globs);

// The same for a statement's scope, and then what its file's name adds.
std::vector<Facet> facets_of_file(const RuleFile& file, const Scope& scope);

// Adds the facets that `facets` has no value of, if they are parts of a project.
void add_missing(std::vector<Facet>& facets, const std::vector<Facet>& more);

// A facet that both name with no value in common, or "".
std::string rival_facet(const std::vector<Facet>& a, const std::vector<Facet>& b);

}  // namespace rcg::judge
