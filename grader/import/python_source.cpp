#include "import/python_source.hpp"

#include "toolchain/installation.hpp"
#include "toolchain/shell/tools.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/json.hpp"

namespace assay::importing::python {
namespace {

json::Value ask(const Machine& machine, const Source& source, json::Value request) {
    const std::string line = "python3 -I interface.py";
    request["source"] = source.text;
    const auto workspace = machine.sandbox().newWorkspace();
    const shell::CommandResult result = shell::runBuild(
        machine, *workspace, {},
        {{"interface.py", readFile(installation::shared("assets/import/interface.py"))},
         {"request.json", json::dump(request, json::compact)}},
        line);
    shell::requireStarted(machine.sandbox(), line, result.errors);
    if (!result.succeeded()) {
        throw InputError(format("{}: {}; it must be Python that this machine's python3 can read",
                                source.path, trim(result.errors)));
    }
    return json::Value::parse(readFile(workspace->scratch() / "answer.json"));
}

}  // namespace

std::string stubOf(const Machine& machine, const Source& source,
                   const std::set<std::string>& names) {
    return ask(machine, source, {{"action", "stub"}, {"names", names}});
}

std::map<std::string, std::string> weightsIn(const Machine& machine, const Source& source) {
    return ask(machine, source, {{"action", "weights"}}).get<std::map<std::string, std::string>>();
}

std::string exiting(const Machine& machine, const Source& source, int status, bool keepsMain,
                    bool onLoad) {
    return ask(machine, source,
               {{"action", "exiting"},
                {"status", status},
                {"keeps_main", keepsMain},
                {"on_load", onLoad}});
}

}  // namespace assay::importing::python
