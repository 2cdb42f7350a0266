#include "app/imagined_files.hpp"

#include "rcg/formats/resolve.hpp"
#include "rcg/glob/glob.hpp"

namespace rcg::app {
namespace {

class ImaginedSource : public formats::Source {
 public:
  explicit ImaginedSource(const std::map<std::string, std::string>& texts) : texts_(texts) {}

  std::vector<formats::Entry> candidates() override { return below("", formats::is_candidate); }

  std::optional<formats::Entry> find(const std::string& path) override {
    return texts_.contains(path) ? std::optional(formats::Entry{path}) : std::nullopt;
  }

  std::vector<formats::Entry> below(const std::string& folder,
                                    const std::function<bool(std::string_view)>& wanted) override {
    std::vector<formats::Entry> entries;
    for (const auto& [path, text] : texts_) {
      if ((folder.empty() || path.starts_with(folder + '/')) && wanted(path)) entries.push_back({path});
    }
    return entries;
  }

  std::string read(const formats::Entry& entry) override { return texts_.at(entry.path); }

 private:
  const std::map<std::string, std::string>& texts_;
};

}  // namespace

std::vector<RuleFile> imagined_files(const std::map<std::string, std::string>& texts, config::Config config) {
  config.exclude.clear();
  for (const auto& [path, text] : texts) config.include.push_back({path, {glob::escape(path)}});
  ImaginedSource source(texts);
  const auto header_of = [&](std::string_view format, const formats::Entry& entry) {
    formats::Header header = formats::parse(format, source.read(entry)).header;
    // A sentence is no list of rules, but it is meant as an entry of one.
    header.content = formats::Header::Content::rules;
    return header;
  };
  return formats::resolve(source, config, header_of).files;
}

}  // namespace rcg::app
