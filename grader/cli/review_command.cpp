#include <fcntl.h>
#include <pwd.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <iostream>

#include "cli/commands.hpp"
#include "course/pages/template.hpp"
#include "review/local_server.hpp"
#include "review/site.hpp"
#include "util/descriptor.hpp"
#include "util/error.hpp"
#include "util/scope_exit.hpp"
#include "util/unicode.hpp"
#include "web/stop_signals.hpp"

namespace assay {
namespace {

struct ReviewArguments {
    std::string folder, marker;
    bool noBrowser = false;
};

std::string nameOfUser() {
    const passwd* user = ::getpwuid(::getuid());
    if (user == nullptr) return "user " + std::to_string(::getuid());
    const std::string fullName = split(user->pw_gecos != nullptr ? user->pw_gecos : "", ",")[0];
    return trim(fullName).empty() ? user->pw_name : fullName;
}

// Other users can read a command line, so the token goes in a file that only ours can.
void openInBrowser(const std::string& url, const fs::path& page) {
    fs::remove(page);
    const Descriptor file(::open(page.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (!file) throwSystemError("write " + page.string());
    writeFile(page, renderTemplate("review/open.html", {{"url", url}}));
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    // In a session of its own, so that Ctrl-C here does not close the browser.
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    std::string program = "xdg-open", argument = page;
    const std::array<char*, 3> arguments = {program.data(), argument.data(), nullptr};
    pid_t child = 0;
    if (::posix_spawnp(&child, program.c_str(), nullptr, &attributes, arguments.data(), environ) !=
        0)
        std::cerr << "No browser could be started; open that address in yours.\n";
    ::posix_spawnattr_destroy(&attributes);
}

ExitStatus review(const ReviewArguments& arguments) {
    const std::string marker = printableLine(
        shorten(trim(arguments.marker.empty() ? nameOfUser() : arguments.marker), 80));
    if (marker.empty())
        throw InputError("--as: the name is blank; give the one to sign marks with");
    const StopSignals signals;
    ReviewSite site(arguments.folder, marker);
    {
        const LocalServer server([&](const WebRequest& request) { return site.answer(request); });
        std::cout << server.url() << '\n' << std::flush;
        std::cerr << "Marking as " << marker
                  << ". Every change is saved at once; Ctrl-C ends the review.\n";
        const fs::path page = fs::absolute(arguments.folder) / ".review.html";
        const AtScopeExit forgetToken([&] { ::unlink(page.c_str()); });
        if (!arguments.noBrowser) openInBrowser(server.url(), page);
        StopSignals::wait();
    }
    site.close();
    std::cerr << "The gradebooks and feedback in " << printableLine(arguments.folder)
              << " are up to date.\n";
    return ExitStatus::Done;
}

}  // namespace

Command reviewCommand() {
    auto arguments = std::make_shared<ReviewArguments>();
    return {
        "review",
        "Mark a graded class by hand, in the browser",
        "assay review out",
        {{"folder", "DIR", "The folder that `grade` or `merge` wrote", &arguments->folder, true},
         {"--as", "NAME", "Who is marking (default: your account's name)", &arguments->marker},
         {"--no-browser", "", "Only print the address", &arguments->noBrowser}},
        [arguments] { return review(*arguments); }};
}

}  // namespace assay
