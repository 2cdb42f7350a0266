#pragma once

#include <vector>

#include "rcg/config/input.hpp"
#include "rcg/formats/document.hpp"

// What the entries of a rule catalogue say about each other.
namespace rcg::formats {

// `depends_on`, `entities` or `corner_cases`.
bool is_relation(const config::Value& member);
// At any depth.
bool has_relations(const config::Value& value);
void read_relation(const config::Value& member, Declared& declared, std::vector<Diagnostic>& diagnostics);
// `source` and `severity`. False for any other key.
bool read_provenance(const config::Value& member, Declared& declared);

void report_repeated_ids(Document& document);

}  // namespace rcg::formats
