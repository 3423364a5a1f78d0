#include "rubric/load_commands.hpp"

#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

std::string readPathWithin(const YamlMap& map, std::string_view key, const std::string& typed) {
    std::string path = fs::path(replaceAll(trim(typed), "\\", "/")).lexically_normal();
    if (isOneOf(split(path, "/").at(0), {"", ".", ".."}))
        map.fault(key, format("'{}' must be a path within its folder", typed));
    return path;
}

CourseCommand readCommand(YamlFile& file, const YamlNode& name, const YamlNode& node) {
    CourseCommand command{.name = name.text, .position = name.position};
    if (!Pattern(R"(\w[\w.+-]{0,63})").fullMatch(name.text))
        file.fault(name.position, "a command's name is made of letters, digits, '_', '.' and '-'");
    if (node.kind == YamlNode::Kind::Map) {
        const YamlMap map(file, node, Strings{"run", "with", "results"});
        command.run = trim(map.text("run").value_or(""));
        for (const std::string& typed : map.texts("with")) {
            const std::string path = readPathWithin(map, "with", typed);
            addOnce(command.with, path.ends_with('/') ? path + "**" : path);
        }
        if (const auto results = map.text("results"))
            command.results = readPathWithin(map, "results", *results);
    } else if (node.kind == YamlNode::Kind::Scalar) {
        command.run = trim(node.text);
    }
    if (command.run.empty()) {
        file.fault(name.position, format("write the command, as in '{0}: make test' or '{0}: "
                                         "{{run: make test}}'",
                                         name.text));
    }
    return command;
}

// Where nothing is code that Assay can build, the course's commands are all that there is.
void chooseOtherLanguage(const YamlMap& map, Problem& problem) {
    Deliverable& asked = problem.deliverables[0];
    const auto mayBeKnown = [](const std::string& path) { return languageOfFile(path) != nullptr; };
    const bool runsAsItIs = problem.program && std::ranges::any_of(asked.files, isScriptName);
    if ((!problem.hasCommands() && map.find("commands") == nullptr && !runsAsItIs) ||
        !problem.suite.empty() || std::ranges::any_of(asked.files, mayBeKnown))
        return;
    asked.language = Language::Other;
    if (map.find("forbid") != nullptr)
        map.fault("forbid", "'forbid' needs C, C++ or Java; here, write a command that checks it");
    if (!problem.program || !problem.program->run.empty()) return;
    Strings scripts = asked.files;
    std::erase_if(scripts,
                  [](const std::string& path) { return isGlob(path) || !isScriptName(path); });
    if (scripts.size() == 1 && problem.build.empty()) {
        problem.program->run = interpreterOf(scripts[0]) + " " + shellWord(scripts[0]);
    } else {
        map.fault("program", "say how the program is started, as in 'program: {run: ./main}'");
    }
}

}  // namespace

void readCommands(YamlFile& file, const YamlMap& owner, Problem& problem) {
    problem.build = trim(owner.text("build").value_or(""));
    if (const YamlNode* node = owner.find("commands")) {
        const YamlMap map(file, *node, std::nullopt);
        for (const auto& [name, value] : map.entries())
            problem.commands.push_back(readCommand(file, *name, *value));
    }
    if (!problem.build.empty() && owner.find("commands") == nullptr && !problem.program)
        owner.fault("build", "'build' is for 'commands' or a 'program'; add either, or remove it");
    chooseOtherLanguage(owner, problem);
}

Strings readPackages(const YamlMap& top) {
    Strings packages;
    for (const std::string& line : top.texts("packages")) {
        for (const std::string& name : split(line, " ")) {
            if (Pattern("[a-z0-9][a-z0-9+.-]+").fullMatch(name)) {
                addOnce(packages, name);
            } else if (!name.empty()) {
                top.fault("packages", format("'{}' is not the name of a Debian package; write one "
                                             "such as python3-pytest",
                                             name));
            }
        }
    }
    return packages;
}

}  // namespace assay
