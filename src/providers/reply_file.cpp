#include "rcg/providers/reply_file.hpp"

#include <fmt/format.h>

#include "rcg/config/input.hpp"
#include "rcg/providers/llm.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

constexpr const char* kReplyFormat = "rcg-replies";
constexpr int kReplyFormatVersion = 1;

// In ASCII, so that no change of encoding on the way alters a reply.
std::string ascii_line(const Json& record) { return record.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n'; }

std::size_t announced_replies(const Json& header) {
  if (header.at("version") > kReplyFormatVersion) {
    throw config::InputError(1, fmt::format("its version, {}, needs a newer rcg", header.at("version").dump()));
  }
  return header.at("replies");
}

std::pair<ReplyKey, Reply> keyed_reply_in(const Json& record) {
  return {
      {record.at("provider"), record.at("model"), record.at("model_version"), record.at("task"), record.at("input")},
      {record.value("value", ""), record.value("problem", ""), record.value("input_tokens", 0U),
       record.value("output_tokens", 0U)}};
}

}  // namespace

std::string write_reply_file(const ReplyFile& file) {
  Json header{{"format", kReplyFormat}, {"version", kReplyFormatVersion}, {"replies", file.replies.size()}};
  if (!file.run.empty()) header["run"] = file.run;
  std::string text = ascii_line(header);
  for (const auto& [key, reply] : file.replies) {
    const bool has_value = reply.problem.empty();
    text += ascii_line({{"provider", key.provider},
                        {"model", key.model},
                        {"model_version", key.version},
                        {"task", key.task},
                        {"input", key.input},
                        {"input_tokens", reply.input_tokens},
                        {"output_tokens", reply.output_tokens},
                        {has_value ? "value" : "problem", has_value ? reply.value : reply.problem}});
  }
  return text;
}

bool is_reply_file(std::string_view text) {
  const Json header = Json::parse(text.substr(0, text.find('\n')), nullptr, false);
  return header.is_object() && header.value("format", Json()) == kReplyFormat;
}

ReplyFile read_reply_file(std::string_view text) {
  if (!is_reply_file(text)) throw config::InputError(1, "this is no file from `rcg cache export` or `rcg eval --save`");
  ReplyFile file;
  std::size_t announced = 0;
  int number = 0;
  try {
    for (const std::string_view line : split(text, '\n')) {
      if (++number == 1) {
        const Json header = Json::parse(line);
        announced = announced_replies(header);
        file.run = header.value("run", file.run);
      } else if (!trim(line).empty()) {
        file.replies.push_back(keyed_reply_in(Json::parse(line)));
      }
    }
  } catch (const Json::exception&) {
    throw config::InputError(number, "this line is damaged or cut short");
  }
  if (file.replies.size() < announced) {
    throw config::InputError(
        number, fmt::format("the file is cut short: it has {} of its {} replies", file.replies.size(), announced));
  }
  return file;
}

}  // namespace rcg::providers
