#include "cli/command_table.hpp"

int main(int argc, char** argv) { return static_cast<int>(rcg::cli::run(argc, argv)); }
