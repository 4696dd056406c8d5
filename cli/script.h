// From a script on disk to a database and a pipe.
#pragma once

#include <string>
#include <vector>

#include "penstock/database.h"

namespace penstock::cli {

// FROM 'path' reads files, relative to `folder` if there is one.
Settings settings_with_files(const std::string& folder = {});

Sql read_script(const std::string& path);

// The files that the paths stand for: a folder stands for the SQL files under it.
std::vector<std::string> find_scripts(const std::vector<std::string>& paths);

// Runs the statements and discards any rows. Returns the warnings and the pipes of them all.
Result execute_quietly(Database& database, const Sql& script);

// --table NAME=FILE
struct TableOption {
  std::string name;
  std::string location;
};

struct ScriptOptions {
  std::string path;
  std::string pipe;
  std::vector<TableOption> tables;
};

// Runs the script or imports the Substrait plan, shows its warnings, fills the tables and finds the pipe.
// A SELECT from DATA_SOURCE at the end of the script is the pipe, unless another is named.
Pipe load_pipe(Database& database, const ScriptOptions& options, bool quiet = false);

}  // namespace penstock::cli
