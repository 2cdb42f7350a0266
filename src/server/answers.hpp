#pragma once

#include "server/job.hpp"

namespace rcg::server {

// Calls the job's use case on the corpus in the current folder. Throws Error as that does.
Outcome answer(const Job& job, bool use_store);

}  // namespace rcg::server
