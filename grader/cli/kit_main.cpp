// The statically linked Assay that kits and autograders carry.

#include "cli/commands.hpp"

int main(int count, char** arguments) {
    using namespace assay;
    Settings settings;
    return runCommandLine(count, arguments,
                          {checkCommand(settings), debugCommand(settings), doctorCommand(settings)},
                          settings.options());
}
