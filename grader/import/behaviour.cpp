#include "import/behaviour.hpp"

#include "model/language.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

constexpr std::size_t mostLiterals = 24;
constexpr std::size_t longestLiteral = 30;
// Made-up values are often this small anyway.
constexpr std::int64_t commonNumber = 3;

void noteName(const std::string& name, Behaviour& behaviour) {
    if (isOneOf(name, {"cout", "printf", "puts", "putchar", "stdout"})) behaviour.prints = true;
    // These stand for characters, as a literal would.
    if (isOneOf(name, {"isspace", "isblank"})) {
        for (const char* space : {R"(" ")", R"("\t")", R"("\n")"}) addOnce(behaviour.texts, space);
    }
    if (name == "isdigit") addOnce(behaviour.texts, R"("5")");
    if (isOneOf(name, {"delete", "free"})) behaviour.freesMemory = true;
    if (isOneOf(name, {"cin", "scanf", "getchar", "stdin"})) {
        behaviour.outsideInput = "standard input";
        behaviour.readsInput = true;
    }
    if (isOneOf(name, {"ifstream", "ofstream", "fstream", "fopen"}))
        behaviour.outsideInput = "files";
    if (isOneOf(name, {"rand", "random_device", "mt19937", "default_random_engine"}))
        behaviour.outsideInput = "random numbers";
    if (isOneOf(name, {"localtime", "system_clock", "steady_clock"}))
        behaviour.outsideInput = "the clock";
}

void noteLiteral(const std::string& token, Behaviour& behaviour) {
    const auto number = parseInteger(token.substr(0, token.find_first_of("uUlL")));
    if (number && *number > commonNumber && behaviour.numbers.size() < mostLiterals)
        addOnce(behaviour.numbers, std::to_string(*number));
    if (!contains("\"'", token.substr(0, 1)) || token.size() < 3 || token.size() > longestLiteral ||
        behaviour.texts.size() >= mostLiterals)
        return;
    const std::string inside = token.substr(1, token.size() - 2);
    if (inside != "\\0") addOnce(behaviour.texts, "\"" + (inside == "\"" ? "\\\"" : inside) + "\"");
}

}  // namespace

SolutionText::SolutionText(const Files& files) {
    for (const auto& [path, text] : files) {
        if (languageOfFile(path) != nullptr) append(definitions_, definitionsIn(text, path));
    }
    isProgram_ = behaviourOf({"main"}).readsInput;
    std::erase_if(definitions_, [](const Definition& one) { return one.name == "main"; });
}

Strings SolutionText::globalsOf(const Strings& names) const {
    const std::set<std::string> reached = reachedFrom(names);
    Strings globals;
    for (const Definition& one : definitions_) {
        if (one.kind != Definition::Kind::Variable || one.mentionsAny({"const", "constexpr"}) ||
            one.at(one.afterName - 2) == "::")
            continue;
        // A table with its values written out is only read.
        const bool isTable =
            one.at(one.afterName) == "[" && one.mentionsAny({"="}) && one.mentionsAny({","});
        for (std::size_t at = one.afterName; !isTable && at < one.tokens.size();
             at = one.closing(at) + 1) {
            const bool isNamed = at == one.afterName || one.at(at - 2) == ",";
            if (isNamed && reached.contains(one.at(at - 1))) addOnce(globals, one.at(at - 1));
        }
    }
    return globals;
}

Behaviour SolutionText::behaviourOf(const Strings& names) const {
    const std::set<std::string> reached = reachedFrom(names);
    Behaviour behaviour;
    for (const Definition& definition : definitions_) {
        if (!reached.contains(definition.name)) continue;
        bool isMessage = false;
        for (std::size_t at = 0; at < definition.tokens.size(); ++at) {
            const std::string& token = definition.at(at);
            if (definition.at(at - 1) != "=") noteName(token, behaviour);
            isMessage =
                token != ";" && (isMessage || isOneOf(token, {"throw", "cout", "cerr", "printf"}));
            if (isMessage) continue;
            static const Pattern decimal(R"((\d+)(\.\d*|)([eE][-+]?\d{1,2}|)[fFlL]?)");
            const Match parts = decimal.fullMatch(token);
            const bool hasExponent = parts && !parts[3].empty();
            if (!hasExponent) noteLiteral(parts ? parts[1] : token, behaviour);
            if (parts && !hasExponent && parts[2].size() > 1 &&
                behaviour.decimals.size() < mostLiterals)
                addOnce(behaviour.decimals, parts[1] + parts[2]);
        }
    }
    return behaviour;
}

}  // namespace assay::importing
