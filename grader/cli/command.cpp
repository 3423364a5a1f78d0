// The only user of CLI11, which is slow to compile.

#include "cli/command.hpp"

#include <CLI/CLI.hpp>
#include <clocale>
#include <csignal>
#include <iostream>

#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

void addOption(CLI::App& app, const Option& option, const std::string& group) {
    CLI::Option* added = nullptr;
    if (bool* const* flag = std::get_if<bool*>(&option.target)) {
        added = app.add_flag(option.names, **flag, option.help);
    } else if (Strings* const* list = std::get_if<Strings*>(&option.target)) {
        added = app.add_option(option.names, **list, option.help)
                    ->allow_extra_args(option.names[0] != '-');
    } else {
        added = app.add_option(option.names, *std::get<std::string*>(option.target), option.help)
                    ->take_last();
    }
    added->type_name(option.valueName)->required(option.required)->group(group);
}

ExitStatus complain(const std::string& message, ExitStatus status) {
    std::cerr << "assay: " << printable(message) << '\n';
    return status;
}

ExitStatus parseAndRun(int count, char** arguments, const std::vector<Command>& commands,
                       const std::vector<Option>& shared) {
    CLI::App app(
        "Assay grades programming assignments, and shows the smallest input on which an answer is "
        "wrong.",
        "assay");
    app.set_version_flag("--version", "assay " + installation::version());
    app.footer("Example:\n  " + commands.front().example +
               "\n\nExit status: 0 done; 1 points lost or a fault found; 2 wrong usage, rubric or "
               "input; 3 the grader failed.");
    app.require_subcommand(0, 1);
    for (const Option& option : shared) addOption(app, option, "Options of every command");
    Strings names;
    for (const Command& command : commands) {
        CLI::App* subcommand = app.add_subcommand(command.name, command.summary)
                                   ->footer("Example:\n  " + command.example);
        if (command.summary.empty()) {
            subcommand->group("");
        } else {
            names.push_back(command.name);
        }
        for (const Option& option : command.options) addOption(*subcommand, option, "Options");
        for (const Option& option : shared)
            addOption(*subcommand, option, "Options of every command");
    }
    try {
        app.parse(count, arguments);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitStatus::Done;
    } catch (const CLI::ParseError& error) {
        const auto chosen = app.get_subcommands();
        if (const Strings unknown = app.remaining();
            chosen.empty() && !unknown.empty() && !unknown[0].starts_with('-')) {
            throw InputError("there is no command '" + unknown[0] + "'; " +
                             suggest(unknown[0], names));
        }
        throw InputError(std::string(error.what()) + "; see `assay " +
                         (chosen.empty() ? "" : chosen[0]->get_name() + " ") + "--help`");
    }
    for (const Command& command : commands) {
        if (app.got_subcommand(command.name)) return command.run();
    }
    std::cerr << app.help();
    return ExitStatus::BadInput;
}

}  // namespace

int runCommandLine(int count, char** arguments, const std::vector<Command>& commands,
                   const std::vector<Option>& shared) {
    std::setlocale(LC_CTYPE, "C.UTF-8");  // libarchive gives names in the locale's encoding.
    std::signal(SIGCHLD, SIG_DFL);
    std::signal(SIGXFSZ, SIG_IGN);  // A failed write is reported like any other.
    ExitStatus status = ExitStatus::Done;
    try {
        status = parseAndRun(count, arguments, commands, shared);
        if (!std::cout.flush()) throwSystemError("write the result");
    } catch (const InputError& error) {
        status = complain(error.what(), ExitStatus::BadInput);
    } catch (const std::exception& error) {
        status = complain(error.what(), ExitStatus::GraderFailed);
    }
    return static_cast<int>(status);
}

}  // namespace assay
