#include "toolchain/shell/plain_build.hpp"

#include "assignment/programs.hpp"
#include "toolchain/cpp/flags.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::shell {
namespace {

std::string lineOf(Strings words) {
    for (std::string& word : words) word = shellWord(word);
    return join(words, " ");
}

// A case's command line may call the program by any of these names.
Strings namesOfProgram(const Problem& problem, const Project& project) {
    Strings names = {problem.id};
    for (const ProjectFile* file : filesWithMain(problem, project))
        addOnce(names, fs::path(file->path).stem().string());
    for (const std::string& path : problem.deliverableIn(project.language)->files) {
        if (!isGlob(path) && isSourceFile(path)) addOnce(names, fs::path(path).stem().string());
    }
    if (const std::string first = split(problem.program->run, " ").at(0); first.starts_with("./"))
        addOnce(names, first.substr(2));
    return names;
}

std::string nativeBuildOf(const Problem& problem, const Project& project,
                          const Compiler& compiler) {
    const Strings sanitized = {compiler.path(), "-fsanitize=address,undefined",
                               "-fno-sanitize-recover=all", "-pthread"};
    Strings folders = {"-iquote."};
    for (const ProjectFile& file : project.files) {
        if (isHeaderFile(file.path) && contains(file.path, "/"))
            addOnce(folders, "-idirafter" + fs::path(file.path).parent_path().string());
    }
    const std::vector<const ProjectFile*> mains = filesWithMain(problem, project);
    Strings lines = {"set -e", "ar rc .tmp/spare.a"}, link = sanitized;
    for (const ProjectFile& file : project.files) {
        if (file.use != Use::Compiled && (file.use != Use::IfNeeded || has(mains, &file))) continue;
        const std::string object = format(".tmp/{}.o", lines.size());
        Strings command = sanitized;
        append(command, {"-g", "-w", "-D_GLIBCXX_ASSERTIONS", "-ftrivial-auto-var-init=pattern",
                         "-c", "-o", object});
        if (compiler.isClang() || compiler.majorVersion() < 12)
            std::erase(command, "-ftrivial-auto-var-init=pattern");
        append(command, cpp::dialectFlags(compiler, problem.compile, file.path));
        append(command, folders);
        append(command, Compiler::languageFlags(file.path));
        command.push_back(file.path);
        lines.push_back(lineOf(command));
        if (file.use == Use::Compiled) link.push_back(object);
        if (file.use == Use::IfNeeded)
            lines.back() += format(" 2>/dev/null && ar r .tmp/spare.a {}", object);
    }
    append(link, {".tmp/spare.a", "-o", ".tmp/program"});
    append(link, cpp::libraryFlags(problem.compile));
    lines.push_back(lineOf(link));
    for (const std::string& name : namesOfProgram(problem, project))
        lines.push_back(format("[ -d {0} ] || cp .tmp/program {0}", shellWord("./" + name)));
    return join(lines, "\n");
}

}  // namespace

std::string plainBuildOf(const Problem& problem, const Project& handedIn,
                         const std::function<const Compiler&()>& compiler) {
    if (!problem.program || handedIn.language == Language::Other) return "";
    const Project project = withMainFile(problem, handedIn);
    if (project.language != Language::Java) return nativeBuildOf(problem, project, compiler());
    Strings command = {"javac", "-encoding", "UTF-8", "-nowarn", "-d", "."};
    for (const ProjectFile& file : project.files) {
        if (file.use == Use::Compiled) command.push_back(file.path);
    }
    return lineOf(command);
}

}  // namespace assay::shell
