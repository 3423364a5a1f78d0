// The members of Session that keep track of objects.

#include "checker/objects.hpp"

#include "assay/object.hpp"
#include "checker/session.hpp"
#include "util/scope_exit.hpp"

namespace assay {

detail::Handle Session::nextObject() {
    destroyObjects();
    if (check_.objects.made == detail::mostObjects) {
        noteFault("it makes more than 65536 objects while one is alive");
        throw CaseFailed();
    }
    return {check_.objects.made++};
}

void Session::endProgramOfObjects() {
    Objects& objects = check_.objects;
    if (objects.alive > 0 || !objects.beganProgram) return;
    objects = {.keptHeap = objects.keptHeap};
    endProgram();
}

void Session::destroyObjects() {
    Objects& objects = check_.objects;
    if (objects.toDestroy.empty()) return;
    const bool hadFailed = thisCase().failed();
    for (; !objects.toDestroy.empty(); objects.toDestroy.pop_front()) {
        const AtScopeExit count([&] { --objects.alive; });
        if (thisCase().failed() || hasFault() || objects.isLost) continue;
        withoutCounting([&] { makeCall(objects.toDestroy.front(), [](wire::Reader&) {}); });
    }
    endProgramOfObjects();
    if (!hadFailed && thisCase().failed()) throw CaseFailed();
}

std::int64_t Session::keptHeap() {
    destroyObjects();
    if (thisCase().calls.empty()) throw std::logic_error("there has been no call yet");
    const MadeCall& last = thisCase().calls.back();
    if (check_.objects.alive > 0)
        throw std::logic_error(
            "expectNoLeak needs every object gone; put them in a block before it");
    return last.hasObjects ? check_.objects.keptHeap : last.reply.keptHeap;
}

detail::Handle detail::nextObject() { return Session::current().nextObject(); }

void detail::destroyLater(Call call) noexcept {
    if (Session::exists()) Session::current().destroyLater(std::move(call));
}

}  // namespace assay
