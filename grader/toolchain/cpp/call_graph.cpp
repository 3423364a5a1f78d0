#include "toolchain/cpp/call_graph.hpp"

#include <utility>

#include "source/definitions.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/cpp/symbols.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::cpp {
namespace {

constexpr const char* initialisers = "(initialisers)";

Strings symbolsIn(const std::string& operands) {
    // Registers and kinds of relocation have a mark before them.
    static const Pattern word(R"([%@]?[\w.\x80-\xff][\w.$\x80-\xff]*)");
    Strings symbols;
    for (const Match& match : word.searchAll(operands.substr(0, operands.find('#')))) {
        if (match[0][0] != '%' && match[0][0] != '@' && !isDigit(match[0][0]))
            symbols.push_back(match[0]);
    }
    return symbols;
}

// Bytes outside ASCII are written in octal.
std::string unescaped(std::string text) {
    static const Pattern escape(R"(\\([23][0-7]{2}))");
    while (const Match match = escape.search(text))
        text.replace(match.position, match[0].size(), 1,
                     static_cast<char>(std::stoi(match[1], nullptr, 8)));
    return text;
}

}  // namespace

void CallGraph::add(const ProjectFile& unit, const std::string& assembly) {
    // Of the assembler's own labels, only those of constants start something new.
    static const Pattern label(R"(([^.\s#][^\s:]*|\.LC\d+|\.L__const[^\s:]*):.*)");
    static const Pattern statement(R"(\s+([.\w]+)\s*(.*))");
    static const Pattern numberedFile(R"re((\d+) (?:"[^"]*" )?"([^"]*)".*)re");
    static const Pattern place(R"((\d+) (\d+).*)");
    std::map<std::string, Body> bodies;
    std::map<std::string, std::string> ownFiles;
    std::set<std::string> shared;
    Body* body = nullptr;
    bool isPlaced = false;
    Location location;
    for (const std::string& line : linesOf(assembly)) {
        if (const Match match = label.fullMatch(line)) {
            body = &bodies[match[1]];
            // A variable has no lines. Tables for virtual calls and types are the compiler's work.
            const bool isOwn = unit.owner == FileOwner::Student && !match[1].starts_with("_ZT");
            body->isOwn = isOwn;
            location = {isOwn ? unit.path : "", 0};
            isPlaced = false;
            continue;
        }
        const Match match = statement.fullMatch(line);
        if (!match) continue;
        const std::string &word = match[1], &operands = match[2];
        if (const Match named = word == ".file" ? numberedFile.fullMatch(operands) : Match()) {
            const ProjectFile* file = fileStagedAt(project_, unescaped(named[2]));
            if (file != nullptr && file->owner == FileOwner::Student)
                ownFiles[named[1]] = file->path;
        } else if (const Match at = word == ".loc" ? place.fullMatch(operands) : Match()) {
            location = {ownFiles[at[1]], at.number(2)};
            if (body != nullptr && !location.file.empty()) body->lines.push_back(location);
            if (body != nullptr && !std::exchange(isPlaced, true))
                body->isOwn = !location.file.empty();
        } else if (const Strings zeroed =
                       word == ".comm" || word == ".lcomm" ? symbolsIn(operands) : Strings();
                   !zeroed.empty()) {
            bodies[zeroed[0]].isOwn = unit.owner == FileOwner::Student;
        } else if (word == ".globl" || word == ".weak") {
            for (const std::string& symbol : symbolsIn(operands)) shared.insert(symbol);
        } else if (const Strings alias = word == ".set" ? symbolsIn(operands) : Strings();
                   alias.size() == 2) {
            bodies[alias[0]] = {"", bodies[alias[1]].isOwn, {{alias[1]}}};
        } else if (word == ".section" && operands.starts_with(".init_array")) {
            body = &bodies[initialisers];
            location = {};
        } else if (word == ".section" && operands.starts_with(".debug")) {
            body = nullptr;
        } else if (body != nullptr && (word[0] != '.' || word == ".quad" || word == ".xword")) {
            for (const std::string& symbol : symbolsIn(operands))
                body->references.push_back({symbol, location});
        }
    }
    // C makes no code for an inline function.
    for (const ProjectFile* file : reachedFrom(unit, project_)) {
        for (const Definition& one :
             definitionsIn(file->owner == FileOwner::Student ? file->text : "", "")) {
            if (one.body != 0 && one.at(0) == "inline" && project_.language == Language::C)
                bodies[one.name].isOwn = true;
        }
    }
    for (auto& [symbol, one] : bodies) {
        one.unit = stagedPath(unit);
        bodies_.emplace(Key(shared.contains(symbol) ? "" : one.unit, symbol), one);
    }
}

void CallGraph::addFolded(const ProjectFile& unit, const std::string& symbol, const Location& place,
                          ConstantFunctions constants) {
    const ProjectFile* file = findBy(project_.files, &ProjectFile::path, place.file);
    if (file == nullptr || file->owner != FileOwner::Student) return;
    const std::vector<Definition> definitions = definitionsIn(file->text, "");
    const Definition* function = nullptr;
    const auto holds = [&](const Definition& one, const Location& line) {
        return line.file == place.file && one.tokens.front().line <= line.line &&
               line.line <= one.tokens.back().line;
    };
    for (const Definition* one : withMembers(definitions)) {
        if (one->kind == Definition::Kind::Function && one->body != 0 && holds(*one, place))
            function = one;
    }
    const auto isConstant = [](const Token& token) {
        return isOneOf(token.text, {"constexpr", "consteval"});
    };
    if (function == nullptr ||
        (constants == ConstantFunctions::AllReached &&
         std::any_of(function->tokens.begin(), function->tokens.begin() + function->afterName,
                     isConstant))) {
        bodies_.emplace(Key(stagedPath(unit), initialisers), Body{.references = {{symbol, place}}});
        return;
    }
    for (auto& [key, body] : bodies_) {
        if (std::ranges::any_of(body.lines,
                                [&](const Location& line) { return holds(*function, line); }))
            body.references.push_back({symbol, place});
    }
}

std::set<std::string> CallGraph::symbols() const {
    std::set<std::string> all;
    for (const auto& [key, body] : bodies_) all.insert(key.second);
    return all;
}

CallGraph::Key CallGraph::keyOf(const std::string& unit, const std::string& symbol) const {
    return {bodies_.contains({unit, symbol}) ? unit : "", symbol};
}

std::vector<LibraryUse> CallGraph::usesFrom(const std::set<std::string>& functions,
                                            const std::vector<LibraryUse>& builtIns) const {
    std::vector<Key> waiting;
    for (const auto& [key, body] : bodies_) {
        if (key.second == initialisers || functions.contains(key.second)) waiting.push_back(key);
    }
    std::set<Key> reached;
    std::vector<LibraryUse> uses;
    while (!waiting.empty()) {
        const auto body = bodies_.find(waiting.back());
        waiting.pop_back();
        if (body == bodies_.end() || !reached.insert(body->first).second) continue;
        for (const LibraryUse& use : builtIns) {
            if (has(body->second.lines, use.location)) uses.push_back(use);
        }
        for (const auto& [symbol, location] : body->second.references) {
            const auto target =
                bodies_.find(waiting.emplace_back(keyOf(body->second.unit, symbol)));
            const bool isOwn = target != bodies_.end() && target->second.isOwn;
            if (!location.file.empty() && !isOwn && !symbol.starts_with('.'))
                uses.push_back({LibraryUse::Kind::Function, libraryNameOf(symbol), location});
        }
    }
    return uses;
}

}  // namespace assay::cpp
