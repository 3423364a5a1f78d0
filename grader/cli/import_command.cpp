#include <iostream>

#include "author/kattis_import.hpp"
#include "cli/commands.hpp"
#include "report/wording.hpp"
#include "util/error.hpp"
#include "util/format.hpp"

namespace assay {
namespace {

struct ImportArguments {
    std::string source, folder;
};

ExitStatus importAssignment(const ImportArguments& arguments) {
    if (!isKattisPackage(arguments.source)) {
        throw InputError(format(
            "{}: {}; import reads a Kattis problem package, as a folder with a problem.yaml. For "
            "anything else, start with `assay new`",
            arguments.source,
            fs::is_directory(arguments.source) ? "there is no problem.yaml here"
                                               : "there is no such folder"));
    }
    const Strings notes =
        importKattisPackage(readKattisPackage(arguments.source), arguments.folder);
    std::cout << format("Made an assignment in {}. {}\nNext: cd {} && assay verify\n",
                        arguments.folder, join(notes, "\n"), shellWord(arguments.folder));
    return ExitStatus::Done;
}

}  // namespace

Command importCommand() {
    auto arguments = std::make_shared<ImportArguments>();
    return {"import",
            "Make an assignment from a Kattis problem package",
            "assay import different -o week5",
            {{"package", "PACKAGE", "The package's folder", &arguments->source, true},
             {"-o,--output", "DIR", "A new or empty folder", &arguments->folder, true}},
            [arguments] { return importAssignment(*arguments); }};
}

}  // namespace assay
