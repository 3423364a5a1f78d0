#include <iostream>

#include "cli/commands.hpp"
#include "import/import.hpp"
#include "import/kattis_import.hpp"
#include "report/wording.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

struct ImportArguments {
    std::string solution, starter, folder;
};

void printSection(const char* heading, const Strings& items) {
    if (!items.empty()) std::cout << '\n' << heading << '\n';
    for (const std::string& item : items)
        std::cout << "  - " << replaceAll(printable(item), "\n", "\n    ") << '\n';
}

importing::ImportReport importAny(const Settings& settings, const ImportArguments& arguments) {
    requireEmptyFolder(arguments.folder);
    if (!isKattisPackage(arguments.solution)) {
        const auto starter =
            arguments.starter.empty() ? std::nullopt : std::optional<fs::path>(arguments.starter);
        return importing::importCourse(importing::readCourseFolder(arguments.solution, starter),
                                       arguments.folder, settings.graderOptions());
    }
    if (!arguments.starter.empty()) {
        throw InputError(
            format("{}: a Kattis package takes no --starter; import it, and then copy {} to "
                   "student_template/",
                   arguments.solution, arguments.starter));
    }
    const Strings notes =
        importKattisPackage(readKattisPackage(arguments.solution), arguments.folder);
    return {"  " + notes.at(0), {}, {notes.begin() + 1, notes.end()}};
}

ExitStatus importAssignment(const Settings& settings, const ImportArguments& arguments) {
    const importing::ImportReport report = importAny(settings, arguments);
    std::cout << format("Made an assignment in {}.\n{}\n", arguments.folder,
                        printable(report.summary));
    printSection("Besides Assay itself, students get:", report.given);
    printSection("Left out; copy any that students should get to student_template/:",
                 report.leftOut);
    printSection("Could not bind:", report.unbound);
    printSection("For you to decide:", report.decisions);
    printSection("Mend before grading:", report.faults);
    std::cout << format(
        "\nNext: cd {} && assay verify\n"
        "To see the mutants of the solution that survive: assay verify --mutants\n",
        shellWord(arguments.folder));
    return report.faults.empty() ? ExitStatus::Done : ExitStatus::Faulted;
}

}  // namespace

Command importCommand(const Settings& settings) {
    auto arguments = std::make_shared<ImportArguments>();
    return {
        "import",
        "Make an assignment from a solution, with or without tests",
        "assay import solution --starter starter -o week5",
        {{"solution", "SOLUTION", "The solution's folder, or a Kattis package",
          &arguments->solution, true},
         {"--starter", "DIR", "The code that students start from (default: the solution, emptied)",
          &arguments->starter},
         {"-o,--output", "DIR", "A new or empty folder", &arguments->folder, true}},
        [&settings, arguments] { return importAssignment(settings, *arguments); }};
}

}  // namespace assay
