#include "harness/cases/case_list.hpp"

#include <yaml-cpp/emitter.h>

#include "rubric/yaml_file.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

void emitNode(YAML::Emitter& out, const YamlNode& node) {
    if (node.kind == YamlNode::Kind::Null) {
        out << YAML::Null;
    } else if (node.kind == YamlNode::Kind::Scalar) {
        out << (node.text == "<<" ? YAML::Auto : YAML::DoubleQuoted) << node.text;
    } else {
        const bool isMap = node.kind == YamlNode::Kind::Map;
        out << (isMap ? YAML::BeginMap : YAML::BeginSeq);
        for (const auto& child : node.children) emitNode(out, *child);
        out << (isMap ? YAML::EndMap : YAML::EndSeq);
    }
}

std::string asListEntry(const YamlNode& node) {
    YAML::Emitter out;
    out << YAML::BeginSeq;
    emitNode(out, node);
    out << YAML::EndSeq;
    return std::string(out.c_str()) + "\n";
}

OutputDemands readOutputDemands(const YamlMap& map) {
    OutputDemands demands{map.texts("contains"), map.texts("matches")};
    if (has(demands.parts, "") || has(demands.patterns, ""))
        map.fault(has(demands.parts, "") ? "contains" : "matches",
                  "every output has the empty text in it; write what this one must have");
    for (const std::string& pattern : demands.patterns) {
        try {
            const Pattern compiled(pattern);
        } catch (const GraderError&) {
            map.fault("matches", format("'{}' is not a regular expression of RE2; put \\ before a "
                                        "bracket that stands for itself",
                                        pattern));
        }
    }
    return demands;
}

std::vector<std::pair<std::string, std::string>> readListedFiles(YamlFile& file,
                                                                 const YamlNode* node) {
    std::vector<std::pair<std::string, std::string>> files;
    if (node == nullptr) return files;
    const YamlMap map(file, *node, std::nullopt);
    for (const auto& [key, value] : map.entries()) {
        const fs::path path = fs::path(key->text).lexically_normal();
        if (!path.has_filename() || path.is_absolute() ||
            isOneOf(path.begin()->string(), {".", ".."}))
            file.fault(key->position, "a case's file is in the working folder; write in.txt, say");
        files.emplace_back(path, map.text(key->text).value_or(""));
    }
    return files;
}

Strings readListedArguments(const YamlMap& map) {
    const YamlNode* node = map.find("args");
    if (node == nullptr || node->kind != YamlNode::Kind::Scalar) return map.texts("args");
    const auto words = splitArguments(node->text);
    if (!words) map.fault("args", "a quote is not closed; close it, or put \\ before it");
    return words.value_or(Strings());
}

StoredCase readListedCase(YamlFile& file, const YamlNode& node, Strings& names) {
    static const Pattern plainName(R"(\w[\w .+-]*)");
    const YamlMap map(file, node,
                      Strings{"name", "input", "args", "run", "files", "written", "output",
                              "contains", "matches", "error", "status"});
    StoredCase one;
    map.require("name", "empty");
    one.name = map.text("name").value_or("");
    if (map.find("name") != nullptr && !plainName.fullMatch(one.name)) {
        map.fault("name", "a case's name is made of letters, digits, spaces and _ . + -");
    } else if (!one.name.empty() && has(names, one.name)) {
        map.fault("name", format("two cases are named '{}'; rename one of them", one.name));
    }
    names.push_back(one.name);
    one.run = {readListedArguments(map), map.text("input").value_or(""),
               readListedFiles(file, map.find("files"))};
    if (!one.run.input.empty() && !one.run.input.ends_with('\n')) one.run.input += '\n';
    one.commandLine = trim(map.text("run").value_or(""));
    if (!one.commandLine.empty() && !one.run.args.empty())
        map.fault("args", "a case with 'run' has its arguments there; move them");
    one.writtenFiles = readListedFiles(file, map.find("written"));
    one.answer = map.text("output");
    one.outputDemands = readOutputDemands(map);
    if (const YamlNode* error = map.find("error"); error && error->kind == YamlNode::Kind::Map) {
        one.errorDemands = readOutputDemands(YamlMap(file, *error, Strings{"contains", "matches"}));
    } else {
        one.errors = map.text("error");
    }
    one.status = map.integer("status", 0, 255);
    one.listEntry = asListEntry(node);
    one.hash = sha256(one.listEntry);
    return one;
}

}  // namespace

std::vector<StoredCase> readCaseList(const fs::path& root, const fs::path& file) {
    YamlFile yaml(fs::proximate(root / file));
    std::vector<StoredCase> cases;
    Strings names;
    if (yaml.root().kind != YamlNode::Kind::List) {
        yaml.fault(yaml.root().position,
                   "a YAML file among the cases is a list of them, each like "
                   "'- {name: two, input: 1 1, output: 2}'; write it so, or move it");
    } else {
        for (const auto& node : yaml.root().children) {
            StoredCase& one = cases.emplace_back(readListedCase(yaml, *node, names));
            one.files = {file};
            one.inputFile = file;
        }
    }
    yaml.throwFaults();
    return cases;
}

}  // namespace assay
