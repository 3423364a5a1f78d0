#pragma once

#include "assay/check.hpp"
#include "binding.hpp"

using Script = std::vector<ListStep>;

/// Random scripts of the actions up to `last`. RapidCheck shrinks one by leaving steps out.
inline rc::Gen<Script> scripts(Action last) {
    const auto action = rc::gen::cast<Action>(rc::gen::inRange(0, static_cast<int>(last) + 1));
    const auto step = rc::gen::construct<ListStep>(
        rc::gen::resize(100, action), rc::gen::arbitrary<bool>(), rc::gen::inRange(1, 10));
    // The list that is used first is always called a.
    return rc::gen::map(rc::gen::scale(0.4, rc::gen::container<Script>(step)), [](Script script) {
        const bool startsOnB = !script.empty() && script[0].onB;
        for (ListStep& each : script) each.onB = each.onB != startsOnB;
        return script;
    });
}

/// Plays the script on vectors. Steps that would pop an empty list are taken out of it.
inline ListsAfter playOnModel(Script& script) {
    ListsAfter model;
    for (const ListStep& step : std::exchange(script, {})) {
        std::vector<int>& list = step.onB ? model.b : model.a;
        if (step.action == Action::PopFront && list.empty()) continue;
        script.push_back(step);
        if (step.action == Action::PushFront) list.insert(list.begin(), step.value);
        if (step.action == Action::PushBack) list.push_back(step.value);
        if (step.action == Action::Reverse) std::reverse(list.begin(), list.end());
        if (step.action == Action::Assign || step.action == Action::CopyConstruct)
            list = step.onB ? model.a : model.b;
        if (step.action == Action::PopFront) {
            model.popped.push_back(list.front());
            list.erase(list.begin());
        }
    }
    return model;
}

inline std::string asCode(const Script& script) {
    std::string code = "IntList a, b;";
    for (const auto& [action, onB, value] : script) {
        const char list = onB ? 'b' : 'a';
        const char other = onB ? 'a' : 'b';
        std::ostringstream line;
        if (action == Action::PushFront) line << list << ".pushFront(" << value << ");";
        if (action == Action::PushBack) line << list << ".pushBack(" << value << ");";
        if (action == Action::PopFront) line << list << ".popFront();";
        if (action == Action::Reverse) line << list << ".reverse();";
        if (action == Action::Assign) line << list << " = " << other << ";";
        if (action == Action::AssignSelf) line << list << " = " << list << ";";
        if (action == Action::CopyConstruct)
            line << list << ".~IntList(); new (&" << list << ") IntList(" << other << ");";
        code += " " + line.str();
    }
    return code;
}

inline void expectLikeModel(Script script) {
    const ListsAfter expected = playOnModel(script);
    assay::showCallAs(asCode(script));
    const ListsAfter actual = student::playScript(script);
    const auto compare = [](const std::string& what, const std::vector<int>& got,
                            const std::vector<int>& wanted) {
        assay::expect(got == wanted,
                      what + " should be " + assay::show(wanted) + ", not " + assay::show(got));
    };
    compare("the values popped", actual.popped, expected.popped);
    compare("a", actual.a, expected.a);
    compare("b", actual.b, expected.b);
}
