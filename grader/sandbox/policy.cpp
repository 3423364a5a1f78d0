#include "sandbox/policy.hpp"

#include "util/enum_names.hpp"
#include "util/lists.hpp"

namespace assay {

// Twelve fixed words, two lists that each end with "--", and the command.
Strings Policy::toArguments() const {
    Strings words = {nameOf(layer), nameOf(role), nameOf(threads), folder, directory, bubblewrap};
    for (const std::uint64_t number :
         {user, cpuSeconds, fileBytes, stackBytes, addressBytes, processes}) {
        words.push_back(std::to_string(number));
    }
    for (const Strings* list : {&readable, &environment}) {
        append(words, *list);
        words.emplace_back("--");
    }
    append(words, command);
    return words;
}

Policy Policy::fromArguments(const Strings& arguments) {
    std::size_t next = 0;
    const auto word = [&] { return arguments.at(next++); };
    Policy policy;
    policy.layer = enumNamed<Layer>(word()).value();
    policy.role = enumNamed<Role>(word()).value();
    policy.threads = enumNamed<Threads>(word()).value();
    for (std::string* text : {&policy.folder, &policy.directory, &policy.bubblewrap})
        *text = word();
    for (std::uint64_t* number : {&policy.user, &policy.cpuSeconds, &policy.fileBytes,
                                  &policy.stackBytes, &policy.addressBytes, &policy.processes}) {
        *number = parseInteger(word()).value();
    }
    for (Strings* list : {&policy.readable, &policy.environment}) {
        for (std::string item; (item = word()) != "--";) list->push_back(item);
    }
    while (next < arguments.size()) policy.command.push_back(word());
    return policy;
}

}  // namespace assay
