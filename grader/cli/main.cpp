#include "cli/commands.hpp"

int main(int count, char** arguments) {
    using namespace assay;
    Settings settings;
    return runCommandLine(
        count, arguments,
        {checkCommand(settings), debugCommand(settings), gradeCommand(settings), mergeCommand(),
         reviewCommand(), serveCommand(settings), serveCheckCommand(), newCommand(),
         verifyCommand(settings), handoutCommand(settings), exportCommand(settings),
         importCommand(settings), doctorCommand(settings)},
        settings.options());
}
