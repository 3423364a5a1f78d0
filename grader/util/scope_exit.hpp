#pragma once

#include <utility>

namespace assay {

/// Does something when it goes out of scope, also by an exception.
template <class Action>
class AtScopeExit {
public:
    explicit AtScopeExit(Action action) : action_(std::move(action)) {}
    AtScopeExit(const AtScopeExit&) = delete;
    AtScopeExit& operator=(const AtScopeExit&) = delete;
    ~AtScopeExit() { action_(); }

private:
    Action action_;
};

}  // namespace assay
