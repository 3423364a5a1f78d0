#include "author/secrets.hpp"

#include <set>

#include "assignment/command_files.hpp"
#include "assignment/template_folder.hpp"
#include "author/check_sources.hpp"
#include "author/copied_code.hpp"
#include "author/hidden_definitions.hpp"
#include "author/package.hpp"
#include "intake/file_names.hpp"
#include "source/definitions.hpp"
#include "suite/suite_files.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// A shorter seed turns up in any large file by chance.
constexpr std::uint64_t smallestSearchableSeed = 10'000'000;
constexpr std::size_t shortestTellingLine = 12;

bool isBinding(const fs::path& file) { return file.filename() == languages().front().binding; }

std::string squeezed(std::string text) {
    std::erase_if(text, [](char character) {
        return character == ' ' || character == '\t' || character == '\n' || character == '\r';
    });
    return text;
}

// Lines that say how it is done: not comments, includes or the heads of functions.
std::set<std::string> tellingLines(const std::string& source) {
    static const Pattern statement(R"(^\s*(?:(?:if|for|while)\b.*|[^#].*;)\s*$)");
    static const Pattern boilerplate(R"(^\s*(?:using|import|package)\b)");
    const Strings lines = linesOf(source);
    const Strings code = linesOf(lexSource(source).code);
    std::set<std::string> telling;
    for (std::size_t index = 0; index < std::min(lines.size(), code.size()); ++index) {
        const std::string line =
            squeezed(lines[index].substr(0, code[index].find_last_not_of(' ') + 1));
        if (line.size() >= shortestTellingLine && statement.search(code[index]) &&
            !boilerplate.search(code[index]))
            telling.insert(line);
    }
    return telling;
}

// The template's headers that its own code, a binding or a suite includes. Any other may be a stray
// copy.
std::map<std::string, std::string> providedHeadersInUse(const Assignment& assignment) {
    std::map<std::string, std::string> inUse;
    Strings texts;
    for (const auto& [name, stub] : assignment.givenByName().stubs) texts.push_back(stub);
    for (const fs::path& file : assignment.files()) {
        if (isBinding(file) ||
            (*file.begin() == Assignment::templateFolder && isSourceFile(file.string())))
            texts.push_back(readFile(assignment.root() / file));
    }
    for (const fs::path& file : filesOfSuites(assignment)) texts.push_back(assignment.textOf(file));
    for (std::size_t index = 0; index < texts.size(); ++index) {
        for (const Include& include : includesOf(texts[index])) {
            const auto header = assignment.givenByName().provided.find(baseName(include.name));
            if (header != assignment.givenByName().provided.end() && inUse.insert(*header).second)
                texts.push_back(header->second);
        }
    }
    return inUse;
}

// A solution's folder often holds the provided files too, and those are no secret. But a file in
// both folders that the template does not need may be part of the solution, copied by mistake.
bool isCopyOfProvided(const Assignment& assignment, const fs::path& file) {
    const std::string path = file.lexically_relative(Assignment::referenceFolder);
    const auto isCopied = [&](const auto& given) {
        return has(assignment.files(), Assignment::referenceFolder / fs::path(given.first));
    };
    return std::ranges::any_of(assignment.rubric().problems, [&](const Problem& problem) {
        const TemplateFiles& given = assignment.given(problem.deliverables[0]);
        if (problem.isAllManual() || !given.provided.contains(path) ||
            isListed(assignment.rubric(), path))
            return false;
        const std::map<std::string, std::string> headers = providedHeadersInUse(assignment);
        std::set<std::string> needed = {"main"};
        for (const auto* texts : {&headers, &given.stubs}) {
            for (const auto& [name, text] : *texts) needed.merge(namesIn(text));
        }
        return std::ranges::all_of(given.provided, isCopied) || headers.contains(baseName(path)) ||
               (isSourceFile(path) && definesAnyOf(given.provided.at(path), needed));
    });
}

std::vector<fs::path> secretSources(const Grader& grader, const Checker& visible) {
    const Assignment& assignment = grader.assignment();
    std::vector<fs::path> files;
    for (const char* folder : {Assignment::referenceFolder, Assignment::checksFolder}) {
        for (const fs::path& file : filesUnder(assignment.root() / folder)) {
            const bool secret =
                folder == std::string_view(Assignment::referenceFolder) || has(file, "samples");
            if (secret && parseSourceName(file.filename().string()) &&
                !isCopyOfProvided(assignment, folder / file))
                files.push_back(folder / file);
        }
    }
    // What only the reference or a hidden check includes, whatever its ending.
    const std::vector<fs::path> open = filesOfChecks(visible);
    for (const CheckerPart& part : grader.checker().parts) {
        for (const fs::path& file : part.files) {
            if (*file.begin() != Assignment::templateFolder && !isBinding(file) && !has(open, file))
                addOnce(files, file);
        }
    }
    for (const CheckInfo& check : grader.checker().checks) {
        if (!has(visible.names(), check.name)) addOnce(files, check.file);
    }
    return files;
}

// For each secret file, the lines that would give it away.
std::map<fs::path, std::set<std::string>> secretLines(const Grader& grader,
                                                      const Checker& visible) {
    const Assignment& assignment = grader.assignment();
    // A Java answer holds the provided code too, and the reference may have a copy of a provided
    // header. Whether a stub itself gives the answer away is settled by grading it.
    std::set<std::string> open;
    std::string openCode;  // A stub may break its lines elsewhere.
    for (const auto& texts : {assignment.givenByName().stubs, providedHeadersInUse(assignment)}) {
        for (const auto& [name, text] : texts) {
            open.merge(tellingLines(text));
            open.insert(squeezed(text));
            openCode += squeezed(wordsOf(tokenize(text).code)) + "\n";
        }
    }
    std::map<fs::path, std::set<std::string>> secrets;
    for (const fs::path& file : secretSources(grader, visible)) {
        const std::string text = assignment.textOf(file);
        std::set<std::string> lines = tellingLines(text);
        const bool isBareData =
            lines.empty() && !contains(text, "#") && squeezed(text).size() >= shortestTellingLine;
        if (isBareData) lines = {squeezed(text)};
        std::erase_if(lines, [&](const std::string& line) {
            return open.contains(line) || contains(openCode, line);
        });
        if (lines.size() >= (has(file, "samples") ? 3U : 1U)) secrets[file] = lines;
    }
    return secrets;
}

// Where Assay does not know the language, all that students hand in counts as code.
bool isOtherCode(const Assignment& assignment, const fs::path& file) {
    return std::ranges::any_of(assignment.rubric().problems, [&](const Problem& problem) {
        const Deliverable& asked = problem.deliverables[0];
        return asked.language == Language::Other &&
               asked.lists(file.lexically_relative(Assignment::referenceFolder));
    });
}

// Where suites are the only checks and none names `main`, it only tries the solution out, often as
// the tests do.
Strings demosIn(const std::map<std::string, std::string>& solution, const Assignment& assignment) {
    const auto mayRunMain = [](const Problem& problem) {
        return problem.suite.empty() || problem.program || problem.hasCommands();
    };
    const auto namesMain = [&](const fs::path& file) {
        return namesIn(assignment.textOf(file)).contains("main");
    };
    if (std::ranges::any_of(assignment.rubric().problems, mayRunMain) ||
        std::ranges::any_of(filesOfSuites(assignment), namesMain))
        return {};
    Strings demos;
    for (const auto& [path, text] : solution) {
        const std::vector<Definition> definitions = definitionsIn(text, path);
        for (const Definition* one : withMembers(definitions)) {
            if (one->name == "main") demos.push_back(wordsOf(one->tokens));
        }
    }
    return demos;
}

// Of the solution, and of the files of hidden commands.
std::vector<SolutionFingerprint> fingerprintsOf(const Assignment& assignment, const Rubric& kit) {
    std::map<std::string, std::string> solution;
    std::map<std::string, std::string> shown, hidden;  // the files of commands
    Strings open, scripts;
    for (const fs::path& file : assignment.files()) {
        if (languageOfFile(file.string()) == nullptr && !isOtherCode(assignment, file)) continue;
        if (*file.begin() == Assignment::referenceFolder && !isCopyOfProvided(assignment, file))
            solution[file] = assignment.textOf(file);
    }
    for (const Problem& problem : assignment.rubric().problems) {
        for (const Deliverable& asked : problem.deliverables) {
            for (const auto& [path, text] : assignment.given(asked).stubs)
                addOnce(languageOfFile(path) != nullptr ? open : scripts, text);
        }
        for (const CourseCommand& command : problem.commands) {
            const Problem* kept = findBy(kit.problems, &Problem::id, problem.id);
            const bool isShown = kept != nullptr &&
                                 std::ranges::any_of(kept->checks(), [&](const std::string& check) {
                                     return command.owns(check);
                                 });
            for (const auto& [path, file] : filesOf(assignment, problem, command)) {
                (isShown ? shown : hidden)[file] = assignment.textOf(file);
            }
        }
    }
    for (const auto& [name, text] : providedHeadersInUse(assignment)) open.push_back(text);
    append(open, demosIn(solution, assignment));
    // The solution's fingerprint is made before the files of visible commands count as public,
    // since a visible test that holds the solution is a leak too.
    std::vector<SolutionFingerprint> prints = {{solution, open, withTablesOf(solution, scripts)}};
    for (const auto& [file, text] : shown) {
        hidden.erase(file);
        (languageOfFile(file) != nullptr ? open : scripts).push_back(text);
    }
    prints.emplace_back(hidden, open, scripts);
    return prints;
}

// The template often has a copy of the whole suite, which would undo the erasing.
void addErasedTests(const fs::path& packaged, const Assignment& assignment,
                    std::map<fs::path, std::set<std::string>>& secrets) {
    static const Pattern oneLineTest(R"((?m)^[A-Z_]+\(.*?\) *\{(.*;) *\} *$)");
    const auto linesIn = [](const std::string& text) {
        std::set<std::string> lines = tellingLines(text);
        for (const Match& test : oneLineTest.searchAll(text)) lines.merge(tellingLines(test[1]));
        return lines;
    };
    for (const fs::path& file : filesOfSuites(assignment)) {
        std::set<std::string> lines = linesIn(assignment.textOf(file));
        const std::string shipped = squeezed(readIfPresent(packaged / file).value_or(""));
        std::erase_if(lines, [&](const std::string& line) { return contains(shipped, line); });
        if (!lines.empty()) secrets[file] = lines;
    }
}

}  // namespace

Strings findSecrets(const fs::path& kit, const Grader& grader, const Checker& visible) {
    auto secrets = secretLines(grader, visible);
    addErasedTests(kit / ".assay/assignment", grader.assignment(), secrets);
    const auto fingerprints = fingerprintsOf(grader.assignment(), visiblePart(grader.rubric()));
    const Strings visibleChecks = visible.names();
    Strings found = findHiddenDefinitions(kit / ".assay/assignment", grader, visible);
    const std::uint64_t seed = grader.rubric().seed;
    for (const fs::path& file : filesUnder(kit)) {
        const std::string bytes = readFile(kit / file);
        const std::string_view seedBytes(reinterpret_cast<const char*>(&seed), sizeof seed);
        const bool isCalibration = file.parent_path().filename() == Assignment::preparedFolder &&
                                   file.extension() == ".json";
        // Assay's own programs are the same for every assignment, and calibrations are all numbers.
        const bool ours = file.string().starts_with(".assay/bin/") ||
                          file.string().starts_with(".assay/lib/") || isCalibration;
        if (ours) continue;
        if (seed >= smallestSearchableSeed && (contains(bytes, std::to_string(seed)) ||
                                               (seed >> 32 != 0 && contains(bytes, seedBytes)))) {
            found.push_back(file.string() + " holds the grading seed");
        }
        for (const CheckInfo& check : grader.checker().checks) {
            const std::string className = replaceAll(check.name, ".", "_") + "_Test";
            if (!has(visibleChecks, check.name) &&
                contains(bytes, std::to_string(className.size()) + className)) {
                found.push_back(format("{} holds the hidden check {}", file.string(), check.name));
            }
        }
        const bool isFramework =
            file.string().starts_with(".assay/assignment/prepared/") || isOfFramework(file);
        std::string copied;
        for (const SolutionFingerprint& print : fingerprints) {
            if (!isFramework && copied.empty()) copied = print.findIn(bytes);
        }
        if (!copied.empty()) {
            found.push_back(format("{} holds the code of {}", file.string(), copied));
            continue;
        }
        const std::string text = squeezed(bytes);
        for (const auto& [secret, lines] : secrets) {
            const auto present = std::ranges::count_if(
                lines, [&](const std::string& line) { return contains(text, line); });
            if (5 * static_cast<std::size_t>(present) < 4 * lines.size()) continue;
            found.push_back(format("{} holds the code of {}", file.string(), secret.string()));
            break;
        }
    }
    return found;
}

}  // namespace assay
