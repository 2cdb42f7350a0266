#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/policy/assessment.hpp"
#include "rcg/providers/llm.hpp"
#include "rcg/review/keys.hpp"
#include "rcg/review/sheets.hpp"
#include "rcg/support/error.hpp"

// What a reader answers.
namespace rcg::review {

// The message tells the reader what to mend.
class BadReply : public Error {
 public:
  using Error::Error;
};

struct Reply {
  struct Citation {
    std::string file;
    int line = 0;
    std::string quote;
  };
  struct Conflict {
    Citation a;
    Citation b;
    bool is_sure = false;
    std::string why;
  };
  struct Acquittal {
    std::string finding;
    std::string why;
  };

  std::string task;
  std::vector<Conflict> findings;
  std::vector<Acquittal> compatible;
};

// For the services that enforce one.
providers::Json reply_schema();

// Passes over a code fence or remarks around the JSON. Throws BadReply.
Reply parse_reply(std::string_view text);

// What a reply is held against.
struct Desk {
  const policy::Assessment& subject;
  const KeyedCorpus& keyed;
  const std::vector<Sheet>& sheets;
  FileSet& files;
  FileSet& tracked;  // only these may be quoted as evidence, since a quote is committed
};

struct PlacedVerdict {
  config::Verdict verdict;  // without its reader
  Side a;
  Side b;          // unless it is a stale fact
  Place evidence;  // if it is one
};

// Throws BadReply, which names every fault, unless each quote stands at the place named.
std::vector<PlacedVerdict> verdicts_in(const Reply& reply, const Desk& desk);

PlacedVerdict compatible_verdict(const KeyedCorpus& keyed, const Finding& finding, const std::string& why);

}  // namespace rcg::review
