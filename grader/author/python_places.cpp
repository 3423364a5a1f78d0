#include "author/python_places.hpp"

#include "toolchain/installation.hpp"
#include "toolchain/shell/shell.hpp"
#include "util/json.hpp"

namespace assay {

PythonPlaces placesInPython(const Machine& machine, const std::string& source,
                            const std::string& stub) {
    const shell::CommandResult result =
        shell::runBuild(machine, *machine.sandbox().newWorkspace(), {},
                        {{"places.py", readFile(installation::shared("assets/python/places.py"))},
                         {"answer", source},
                         {"stub", stub}},
                        "python3 places.py answer stub");
    if (!result.succeeded()) return {};
    const json::Value found = json::Value::parse(result.output);
    PythonPlaces places{found.at("opening").get<std::size_t>()};
    for (const json::Value& statement : found.at("statements")) {
        places.probes.push_back({.position = statement.at("position").get<std::size_t>(),
                                 .line = statement.at("line").get<int>(),
                                 .isInDemo = statement.at("in_main").get<bool>()});
    }
    for (const json::Value& mutation : found.at("mutations")) {
        places.mutations.push_back({mutation.at("begin").get<std::size_t>(),
                                    mutation.at("end").get<std::size_t>(),
                                    mutation.at("replacement").get<std::string>()});
    }
    return places;
}

}  // namespace assay
