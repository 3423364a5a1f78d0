#include "import/test_launch.hpp"

#include "toolchain/installation.hpp"
#include "util/format.hpp"

namespace assay::importing {

std::string TestLaunch::start() const { return top().empty() ? before : "top=$PWD; " + before; }

std::string TestLaunch::top() const { return contains(before, "cd ") ? "\"$top\"/" : ""; }

std::optional<TestLaunch> guardedAgainstExit(const TestLaunch& launch) {
    TestLaunch guarded = launch;
    const auto add = [&](const std::string& name) {
        const std::string path = "assay_ending/" + name;
        guarded.extra[path] = readFile(installation::shared("assets/import/ending/" + name));
        return launch.top() + path;
    };
    const std::string python = "python3 ", java = "java -ea ";
    if (launch.command.starts_with(python)) {
        guarded.command.insert(python.size(), add("ending.py") + " ");
    } else if (launch.command.starts_with(java)) {
        guarded.before += format("javac -d . {} && ", add("AssayEnding.java"));
        guarded.command.insert(java.size(), "AssayEnding ");
    } else if (launch.command.starts_with("./") || launch.command.starts_with("'./")) {
        guarded.before += format("gcc -shared -fPIC -o ending.so {} && ", add("ending.c"));
        guarded.command.insert(0, "env LD_PRELOAD=./ending.so ");
    } else {
        return std::nullopt;
    }
    return guarded;
}

}  // namespace assay::importing
