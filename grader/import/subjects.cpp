#include "import/subjects.hpp"

#include <cctype>

#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::importing {

std::string capitalised(const std::string& name) {
    std::string joined;
    for (std::string word : split(idFrom(name), "_")) {
        if (!word.empty()) word[0] = static_cast<char>(std::toupper(word[0]));
        joined += word;
    }
    return joined;
}

std::string Writing::suiteFor(const std::string& name) { return newId(capitalised(name), suites); }

std::string Writing::bind(const Function& function, std::string& binding) {
    const std::string qualified = function.scope + function.name;
    Strings declared, passed;
    for (const Variable& parameter : namedParameters(function)) {
        declared.push_back(format("{} {}", parameter.type.spelled(), parameter.name));
        passed.push_back(parameter.name);
    }
    const std::string parameters = join(declared, ", ");
    const bool isUndeclared = has(solution.undeclared, qualified);
    if (isUndeclared) {
        const std::string prototype =
            format("{} {}({});", function.result.spelled(), function.name, parameters);
        const std::string space = function.scope.substr(0, function.scope.size() - 2);
        binding += !space.empty() ? format("namespace {} {{\n{}\n}}\n", space, prototype)
                                  : format("{}{}\n", solution.linkage, prototype);
    }
    const std::string name = newId(function.name, boundNames);
    if (name != function.name) {
        binding += format(
            "inline auto {0}({1}) {{ return {2}({3}); }}\nASSAY_BIND_AS({0}, \"{2}({{}})\");\n",
            name, parameters, qualified, join(passed, ", "));
    } else if (function.isOfTemplate || isUndeclared ||
               std::ranges::count(solution.declared.functions, function.name, &Function::name) >
                   1) {
        binding += format("ASSAY_BIND_OVERLOAD({}, ({}));\n", qualified, parameters);
    } else {
        binding += format("ASSAY_BIND({});\n", qualified);
    }
    return "student::" + name;
}

std::string favourStatement(const Behaviour& behaviour) {
    Strings lists = {join(behaviour.numbers, ", "), join(behaviour.texts, ", "),
                     join(behaviour.decimals, ", ")};
    while (!lists.empty() && lists.back().empty()) lists.pop_back();
    return lists.empty() ? "" : format("    any_input::favour({{{}}});\n", join(lists, "}, {"));
}

std::vector<Variable> namedParameters(const Function& function) {
    std::vector<Variable> parameters = function.parameters;
    Strings taken = {"range", "self", "options", "student"};
    for (Variable& parameter : parameters)
        parameter.name = newId(parameter.name.empty() ? "value" : parameter.name, taken);
    return parameters;
}

}  // namespace assay::importing
