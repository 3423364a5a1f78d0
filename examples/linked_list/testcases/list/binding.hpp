#pragma once

#include <memory>

#include "assay/bind.hpp"
#include "int_list.hpp"

// A class is reached through an adapter: a function that runs beside the student's code, and whose
// arguments and result are plain values. This one plays a script on two lists, a and b.

enum class Action { PushFront, PushBack, PopFront, Reverse, Assign, AssignSelf, CopyConstruct };

struct ListStep {
    Action action;
    bool onB;
    int value;
};

struct ListsAfter {
    std::vector<int> a;
    std::vector<int> b;
    std::vector<int> popped;
};

inline ListsAfter playScript(const std::vector<ListStep>& script) {
    auto a = std::make_unique<IntList>();
    auto b = std::make_unique<IntList>();
    std::vector<int> popped;
    for (const auto& [action, onB, value] : script) {
        auto& list = onB ? b : a;
        const IntList& same = *list;
        const IntList& other = onB ? *a : *b;
        if (action == Action::PushFront) list->pushFront(value);
        if (action == Action::PushBack) list->pushBack(value);
        if (action == Action::PopFront) popped.push_back(list->popFront());
        if (action == Action::Reverse) list->reverse();
        if (action == Action::Assign) *list = other;
        if (action == Action::AssignSelf) *list = same;
        if (action == Action::CopyConstruct) list = std::make_unique<IntList>(other);
    }
    return {a->values(), b->values(), popped};
}

ASSAY_BIND(playScript);
