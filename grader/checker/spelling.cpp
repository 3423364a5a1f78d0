#include "checker/spelling.hpp"

#include "util/format.hpp"

namespace assay {
namespace {

// `variables` counts those that have been declared, so that each has a name of its own.
std::string spellCounting(const detail::Call& call, std::string spelling, std::size_t* variables) {
    std::string declarations;
    Strings arguments;
    for (const detail::ShownArgument& shown : call.showArguments(call.arguments)) {
        if (shown.variableType.empty()) {
            arguments.push_back(shown.value);
            continue;
        }
        const std::string name =
            format("argument{}", variables != nullptr ? ++*variables : arguments.size() + 1);
        declarations +=
            format("{} {}{} = {}; ", shown.variableType, name, shown.afterName, shown.value);
        arguments.push_back(shown.beforeUse + name);
    }
    if (call.made) {
        if (!contains(spelling, "{new}")) spelling = "auto {new} = " + spelling;
        spelling = replaceAll(spelling, "{new}", detail::nameOf(*call.made));
    }
    return declarations + fillIn(spelling, arguments);
}

}  // namespace

std::string detail::nameOf(Handle object) {
    constexpr std::uint32_t letters = 26;
    const std::string letter(1, static_cast<char>('a' + object.number % letters));
    return object.number < letters ? letter : letter + std::to_string(object.number / letters);
}

std::string fillIn(const std::string& spelling, const Strings& arguments) {
    std::map<std::string, std::string> fillings = {{"{}", join(arguments, ", ")}};
    for (std::size_t at = 0; at <= arguments.size(); ++at) {
        fillings[format("{{{}...}}", at)] = join({arguments.begin() + at, arguments.end()}, ", ");
        if (at < arguments.size()) fillings[format("{{{}}}", at)] = arguments[at];
    }
    std::string filled;
    for (std::size_t at = 0; at < spelling.size();) {
        const auto found = fillings.find(spelling.substr(at, spelling.find('}', at) + 1 - at));
        filled += found != fillings.end() ? found->second : spelling.substr(at, 1);
        at += found != fillings.end() ? found->first.size() : 1;
    }
    return filled;
}

std::string spell(const detail::Call& call, const std::string& spelling) {
    return spellCounting(call, spelling, nullptr);
}

std::string spellProgram(const std::deque<MadeCall>& calls, std::size_t last,
                         const std::function<std::string(const detail::Call&)>& spellingOf) {
    std::size_t first = last;
    while (first > 0 && calls[first].continuesProgram) --first;
    // The end of the program destroys what is left.
    while (last > first && calls[last].call.destroyed) --last;
    Strings statements;
    std::vector<std::pair<std::uint32_t, std::size_t>> alive;  // each with its statement
    std::size_t variables = 0;
    for (std::size_t at = first; at <= last; ++at) {
        const detail::Call& call = calls[at].call;
        if (!call.destroyed) {
            if (call.made) alive.emplace_back(call.made->number, statements.size());
            statements.push_back(spellCounting(call, spellingOf(call), &variables) + ";");
            if (at < last && calls[at].reply.ending == Ending::Exception) {
                statements.back() = "try { " + statements.back() + " } catch (...) {}";
                if (call.made) alive.pop_back();
            }
        } else if (!alive.empty() && alive.back().first == call.destroyed->number) {
            statements[alive.back().second].insert(0, "{ ");
            statements.back() += " }";
            alive.pop_back();
        } else {
            statements.push_back(format("/* {} is destroyed */", detail::nameOf(*call.destroyed)));
            std::erase_if(alive,
                          [&](const auto& one) { return one.first == call.destroyed->number; });
        }
    }
    return join(statements, " ");
}

}  // namespace assay
