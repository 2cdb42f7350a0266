#pragma once

#include <string>
#include <string_view>

// Each request is answered in a process of its own, which can be stopped on time and shares nothing with the others.
namespace rcg::server {

// The hidden command of rcg that runs `work`.
inline constexpr const char* kWorkerCommand = "worker";

// Does the job that the server sent, and returns what to send back. Ends the process if it takes too long.
std::string work(std::string_view job);

}  // namespace rcg::server
