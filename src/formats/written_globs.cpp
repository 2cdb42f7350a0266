#include "formats/written_globs.hpp"

#include <fmt/format.h>

#include "rcg/glob/glob.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

// Comparing two scopes takes the product of their sizes.
constexpr std::size_t most_globs = 1000;
constexpr std::size_t most_glob_bytes = std::size_t{16} << 10U;
constexpr std::size_t most_negations = 50;

// In the order written. Throws Error past a limit.
class GlobList {
 public:
  void add(const std::string& written) {
    const auto open = written.find("!(");
    const auto close = written.find(')', open);
    if (close != std::string::npos) {
      // `src/!(*.test).ts` is `src/*.ts` less `src/*.test.ts`.
      const auto with = [&](std::string_view part) {
        return std::string(written).replace(open, close - open + 1, part);
      };
      take_in(with("*"));
      const std::string inside = written.substr(open + 2, close - open - 2);
      for (const auto part : split(inside, '|')) leave_out(with(part));
    } else if (written.starts_with('!')) {
      leave_out(written.substr(1));
    } else {
      take_in(written);
    }
  }

  std::vector<std::string> finish() && {
    if (negations_.empty()) return !has_taken_in_ || contains(globs_, "**") ? std::vector<std::string>{"**"} : globs_;
    // A list that holds `**` stands for every file.
    if (!has_taken_in_ || std::erase(globs_, "**") > 0) globs_.emplace_back("**/*");
    if (!globs_.empty()) globs_.insert(globs_.end(), negations_.begin(), negations_.end());
    return std::move(globs_);
  }

 private:
  std::vector<std::string> patterns_of(std::string_view written) {
    auto patterns = glob::from_written(written);
    count_ += patterns.size();
    for (const auto& pattern : patterns) bytes_ += pattern.size();
    if (count_ > most_globs || bytes_ > most_glob_bytes)
      throw Error("these globs expand to more than 1,000 patterns or 16 KiB");
    return patterns;
  }

  void take_in(std::string_view written) {
    for (auto& pattern : patterns_of(written)) {
      has_taken_in_ = true;
      if (!contains(globs_, pattern)) globs_.push_back(std::move(pattern));
    }
  }

  void leave_out(std::string_view written) {
    for (const auto& pattern : patterns_of(written)) {
      // Left in the list, such a pattern would bring its files back.
      std::erase_if(globs_, [&](const std::string& earlier) { return glob::covers({pattern}, {earlier}); });
      if (!contains(negations_, '!' + pattern)) negations_.push_back('!' + pattern);
      if (negations_.size() > most_negations) throw Error("these globs leave out more than 50 patterns");
    }
  }

  std::vector<std::string> globs_;
  std::vector<std::string> negations_;
  bool has_taken_in_ = false;
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

std::vector<std::string> to_globs(const std::vector<std::string>& values, std::vector<std::string>& problems) {
  try {
    GlobList list;
    for (const auto& written : glob::split_list(join(values, ","))) list.add(written);
    return std::move(list).finish();
  } catch (const Error& error) {
    problems.push_back(fmt::format("{}; rcg applies the rules to every file", error.what()));
    return {"**"};
  }
}

}  // namespace rcg::formats
