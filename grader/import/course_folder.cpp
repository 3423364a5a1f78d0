#include "import/course_folder.hpp"

#include <utility>

#include "import/course_layout.hpp"
#include "import/file_roles.hpp"
#include "import/marked_work.hpp"
#include "intake/file_names.hpp"
#include "rubric/yaml_file.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay::importing {
namespace {

constexpr std::size_t mostCourseFiles = 20'000;
constexpr std::size_t mostCourseBytes = 512 * mebibyte;
constexpr const char* exercismManifest = ".meta/config.json";

std::vector<fs::path> filesWorthReading(const fs::path& folder) {
    static const Pattern product(
        R"((?i)(?:\.(?:o|obj|so|dll|exe|class|ctxt|gch|pdb|bak|pyc|\w+\.orig)|~)$)");
    if (!fs::is_directory(folder)) {
        throw InputError(format("{}: {}; name the folder that holds the code", folder.string(),
                                fs::exists(folder) ? "this is a file" : "there is no such folder"));
    }
    std::vector<fs::path> files;
    std::size_t bytes = 0;
    for (fs::recursive_directory_iterator at(folder), end; at != end; ++at) {
        const std::string path = at->path().lexically_relative(folder);
        if (isClutter(path)) {
            at.disable_recursion_pending();
        } else if (at->is_regular_file() && !product.search(path)) {
            files.emplace_back(path);
            bytes += at->file_size();
        } else if (!at->is_symlink()) {
            refuseUnreadableFolder(*at);
        }
        if (files.size() > mostCourseFiles || bytes > mostCourseBytes) {
            throw InputError(
                format("{}: it has over {} files or {} MiB; name one assignment's folder",
                       folder.string(), mostCourseFiles, mostCourseBytes / mebibyte));
        }
    }
    return files;
}

Files readFiles(const fs::path& folder) {
    Files files;
    for (const fs::path& file : filesWorthReading(folder)) {
        std::string bytes = readFile(folder / file);
        if (!isCode(file) && !isMakefile(file)) {
            if (!bytes.starts_with("\177ELF") && !bytes.starts_with("!<arch>"))
                files[file] = std::move(bytes);
        } else if (!isInBuildFolder(file.string())) {
            files[file] = decodeText(bytes).text;
        }
    }
    return files;
}

// Only data: code that lies beside the folder is another assignment's, or a shared runner.
Files readDataBeside(const CourseFolder& course) {
    Files data;
    for (const std::string& name : pathsOutside(course)) {
        const fs::path place = course.path / ".." / name;
        if (!fs::is_directory(place)) {
            if (!isCode(name)) data[name] = readFile(place);
            continue;
        }
        const Files files = readFiles(place);
        if (std::ranges::any_of(files, [](const auto& file) { return isCode(file.first); }))
            continue;
        for (const auto& [path, bytes] : files) data[fs::path(name) / path] = bytes;
    }
    return data;
}

// The exercise is the starter, and its manifest names an example for each file to be written.
void readExercism(CourseFolder& course) {
    YamlFile manifest(course.path / exercismManifest);
    const YamlMap top(manifest, manifest.root(), std::nullopt);
    top.require("files", "{solution: [...], example: [...]}");
    manifest.throwFaults();
    const YamlMap files(manifest, *top.find("files"), std::nullopt);
    Strings examples = files.texts("example");
    append(examples, files.texts("exemplar"));
    course.studentsFiles = files.texts("solution");
    manifest.throwFaults();
    // Students are to switch the tests on one by one.
    static const Pattern disabled(R"((?m)^[ \t]*@(?:Disabled|Ignore)(?:\(.*\))?[ \t]*\n)");
    for (auto& [path, text] : course.solution) {
        if (isSourceFile(path) && isNamedAsTest(path) && !contains(path, "/"))
            text = replaceAll(text, "TEST_IGNORE();", "");
        for (const Match& line :
             path.ends_with(".java") ? disabled.searchAll(std::string(text)) : std::vector<Match>())
            text = replaceAll(text, line[0], "");
    }
    course.starter = course.solution;
    for (const std::string& path : course.studentsFiles) {
        for (const std::string& example : examples) {
            if (fs::path(example).extension() == fs::path(path).extension() &&
                isWithin(course.path / example, course.path))
                course.solution[path] = readUserText(course.path / example, mostCourseBytes);
        }
    }
    // In Java, the examples' folder has a whole version of the project.
    for (const std::string& example : examples) {
        const fs::path home = (course.path / example).parent_path();
        if (!example.ends_with(".java") || course.studentsFiles.empty() ||
            !isWithin(home, course.path))
            continue;
        for (const auto& [name, text] : readFiles(home))
            course.solution[fs::path(course.studentsFiles[0]).replace_filename(name)] = text;
    }
    std::erase_if(course.studentsFiles,
                  [&](const auto& path) { return !course.solution.contains(path); });
    course.flags = {"-DEXERCISM_RUN_ALL_TESTS"};
}

}  // namespace

CourseFolder readCourseFolder(const fs::path& solution, const std::optional<fs::path>& starter) {
    CourseFolder course{solution, readFiles(solution)};
    const std::string inside = starter ? (fs::relative(*starter, solution) / "").string() : "";
    if (starter && fs::is_directory(*starter) && !inside.starts_with(".") &&
        !solutionFolderIn(course.solution).empty()) {
        separateSolution(course, inside);
    } else if (starter) {
        course.starter = readFiles(*starter);
        // The starter's folder is often inside the solution's, or the reverse. The outer one does
        // not get the inner one's files.
        for (const auto& [outer, inner, files] :
             {std::tuple(solution, *starter, &course.solution),
              std::tuple(*starter, solution, &*course.starter)}) {
            const std::string within = (fs::relative(inner, outer) / "").string();
            std::erase_if(*files, [&](const auto& file) { return file.first.starts_with(within); });
        }
        dropSolvedStarter(course);
    } else if (fs::exists(solution / exercismManifest)) {
        readExercism(course);
    } else if (course.solution.contains(academyManifest)) {
        readAcademyTask(course);
    } else {
        separateSolution(course);
    }
    followMarks(course);
    if (course.studentsFiles.empty()) addDataBeside(course, readDataBeside(course));
    return course;
}

std::string titleOf(const CourseFolder& course) {
    const fs::path folder = fs::canonical(course.path);
    const bool saysLittle = isOneOf(lowerCase(folder.filename().string()),
                                    {"solution", "solutions", "reference", "src", "answer"});
    return (saysLittle ? folder.parent_path() : folder).filename();
}

std::string idFrom(std::string name) {
    for (char& character : name) {
        if (!isWordCharacter(character) || static_cast<unsigned char>(character) > 0x7f)
            character = '_';
    }
    return name.empty() ? "_" : name.substr(0, 60);
}

std::string newId(const std::string& name, Strings& taken) {
    std::string id = idFrom(name);
    for (int number = 2; has(taken, id); ++number) id = format("{}{}", idFrom(name), number);
    taken.push_back(id);
    return id;
}

}  // namespace assay::importing
