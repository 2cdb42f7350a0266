#include "repo/object_reader.hpp"

#include <fmt/format.h>

#include "rcg/support/text.hpp"

namespace rcg {

ObjectReader::ObjectReader(const GitProgram& git) : spec_(git.spec({"--no-replace-objects", "cat-file", "--batch"})) {}

std::optional<std::string> ObjectReader::read(const std::string& id, std::string_view type, std::size_t max_bytes) {
  if (!process_) process_ = std::make_unique<Process>(spec_);
  process_->write(id + "\n");
  const std::string header = process_->read_line().value_or("");
  const std::vector<std::string_view> fields = split_words(header);
  if (fields.size() != 3 || fields[1] != type) fail(id, type);

  const std::size_t size = std::stoull(std::string(fields[2]));
  if (size > max_bytes) {
    process_.reset();  // Starting again is cheaper than taking in a huge object.
    return std::nullopt;
  }
  std::optional<std::string> bytes = process_->read(size);
  if (!bytes || !process_->read_line()) fail(id, type);
  return bytes;
}

void ObjectReader::fail(const std::string& id, std::string_view type) {
  const std::string messages(trim(process_->finish().err));
  process_.reset();
  throw Error(fmt::format("cannot read {} {}: the repository is damaged, or a partial clone could not fetch it{}", type,
                          id, messages.empty() ? "" : "\ngit says: " + messages));
}

}  // namespace rcg
