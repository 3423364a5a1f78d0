#include <malloc.h>

#include <iostream>

#include "cli/commands.hpp"
#include "serve/hand_in_site.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"
#include "web/repeater.hpp"
#include "web/stop_signals.hpp"

namespace assay {
namespace {

struct ServeArguments {
    std::string inbox, roster, groups, listen, url, results, uploadMb, storageMb;
    Strings only;
    bool individual = false;
};

ServeOptions serveOptionsOf(const Settings& settings, const ServeArguments& arguments) {
    refuseCriteria(arguments.only);
    if (arguments.individual && !arguments.groups.empty())
        throw InputError("--individual says that there are no teams; leave out --groups");
    ServeOptions options{.inbox = fs::weakly_canonical(fs::absolute(arguments.inbox)),
                         .rubric = settings.rubric().path,
                         .only = arguments.only,
                         .roster = arguments.roster,
                         .groups = arguments.groups,
                         .isIndividual = arguments.individual,
                         .results = arguments.results,
                         .grader = settings.graderOptions()};
    if (options.inbox.filename().empty()) options.inbox = options.inbox.parent_path();
    if (!arguments.uploadMb.empty())
        options.uploadLimit = wholeNumber("--upload-mb", arguments.uploadMb, 1, 256) * mebibyte;
    if (!arguments.storageMb.empty())
        options.storageLimit =
            wholeNumber("--storage-mb", arguments.storageMb, 1, 100'000) * mebibyte;
    return options;
}

ExitStatus serve(const Settings& settings, const ServeArguments& arguments) {
    const Match listen = Pattern(R"((?:(?:\[(.+)\]|([^:]+)):)?(\d+)|)").fullMatch(arguments.listen);
    if (!listen) throw InputError(format("--listen {}: write PORT or HOST:PORT", arguments.listen));
    const std::string host = (listen[1] + listen[2]).empty() ? "127.0.0.1" : listen[1] + listen[2];
    std::optional<int> port;
    if (!listen[3].empty()) port = wholeNumber("--listen", listen[3], 0, 65'535);
    std::string url = arguments.url;
    if (!url.empty() && !Pattern(R"(https?://[^\s?#/][^\s?#]*)").fullMatch(url))
        throw InputError(format("--url {}: write it as in https://cs.example.edu/week5/", url));
    if (!url.empty() && !url.ends_with('/')) url += '/';
    if (url.empty() && isOneOf(host, {"0.0.0.0", "::"}))
        throw InputError(
            format("--listen {}: links need a host's name; add --url", arguments.listen));

    // With a malloc arena for each thread, each would keep the most memory that it ever needed,
    // such as for packing the kits.
    ::mallopt(M_ARENA_MAX, 1);
    const Repeater trimmer(std::chrono::seconds(2), [] { ::malloc_trim(0); });
    const HandInSite site(serveOptionsOf(settings, arguments), host, port, url);
    ::malloc_trim(0);  // Starting takes far more than serving.
    const StopSignals signals;
    std::cout << site.address() << '\n' << std::flush;
    const fs::path inbox = printableLine(arguments.inbox);
    std::cerr << format("Students' links are in {}, and yours is in {}. Ctrl-C stops the server.\n",
                        (inbox / "links.csv").string(), (inbox / "instructor-link.txt").string());
    if (!host.starts_with("127.") && !isOneOf(host, {"::1", "localhost"}))
        std::cerr << "Others on the network can read links and work that reach this port directly. "
                     "Put a proxy with TLS in front of it.\n";
    StopSignals::wait();
    return ExitStatus::Done;
}

}  // namespace

Command serveCommand(const Settings& settings) {
    auto arguments = std::make_shared<ServeArguments>();
    return {
        "serve",
        "Let students check and hand in from a browser",
        "assay serve inbox --roster roster.csv",
        {{"inbox", "INBOX", "The folder that keeps the hand-ins", &arguments->inbox, true},
         {"--roster", "FILE", "The class list as CSV, or the LMS's gradebook export",
          &arguments->roster, true},
         {"--groups", "FILE", "Who is in which team, as CSV with a Group column",
          &arguments->groups},
         {"--individual", "", "The roster's groups are not teams", &arguments->individual},
         {"--listen", "ADDRESS", "PORT or HOST:PORT (default: 127.0.0.1, on the inbox's last port)",
          &arguments->listen},
         {"--url", "URL", "The address that students use, behind a proxy", &arguments->url},
         {"--only", "ID", "Just this sheet or problem; may be repeated", &arguments->only},
         {"--results", "DIR", "The marks to show (default: where INBOX was graded into)",
          &arguments->results},
         {"--upload-mb", "N", "The largest upload (default: 32)", &arguments->uploadMb},
         {"--storage-mb", "N", "The room for each student's attempts (default: 256)",
          &arguments->storageMb}},
        [&settings, arguments] { return serve(settings, *arguments); }};
}

Command serveCheckCommand() {
    return {.name = checkProcessCommand, .run = [] {
                std::string order;
                std::getline(std::cin, order);
                std::cout << carryOutCheck(order);
                return ExitStatus::Done;
            }};
}

}  // namespace assay
