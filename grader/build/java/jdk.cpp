#include "build/java/jdk.hpp"

#include "build/installation.hpp"
#include "util/error.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/process.hpp"

namespace assay {
namespace {

// The newest class files that the oldest supported ASM reads.
constexpr int newestRelease = 17;

// Short runs start sooner with the simple compiler and collector. Nothing of the JVM's own may
// reach standard output, where the replies go.
constexpr const char* machineFlags =
    "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData "
    "-XX:CICompilerCount=1 -XX:+UseTransparentHugePages "
    "-XX:+DisableAttachMechanism -XX:-UseContainerSupport -XX:ActiveProcessorCount=1 "
    "-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:+SuppressFatalErrorMessage -Xshare:auto "
    "-Dfile.encoding=UTF-8 -Duser.language=en -Duser.timezone=UTC";

}  // namespace

Jdk::Jdk() {
    const auto javac = findProgram("javac");
    if (!javac) {
        throw GraderError(
            "there is Java to grade, but no JDK; install one (sudo apt install "
            "default-jdk-headless)");
    }
    bin_ = fs::canonical(*javac).parent_path();
    const Match version = Pattern(R"re(JAVA_VERSION="((\d+)[^"]*)")re")
                              .search(readIfPresent(bin_ / "../release").value_or(""));
    if (!version || version.number(2) < 11) {
        throw GraderError(bin_.string() +
                          " is not a JDK of version 11 or later; install default-jdk-headless");
    }
    version_ = "javac " + version[1];
    release_ = std::to_string(std::min(version.number(2), newestRelease));
    identity_ = bin_.string() + " " + identityOf(bin_ / "../lib/modules");
}

Strings Jdk::java(const Strings& arguments) const {
    Strings command = {tool("java")};
    append(command, split(machineFlags, " "));
    append(command, arguments);
    return command;
}

Strings Jdk::javac(Strings machine, const Strings& arguments) const {
    append(machine, {"-m", "jdk.compiler/com.sun.tools.javac.Main"});
    append(machine, compilerArguments(arguments));
    return java(machine);
}

Strings Jdk::compilerArguments(const Strings& arguments) const {
    Strings all = {"-source", release_, "-target", release_};
    // Plain string concatenation needs no bootstrap, and its work can be counted.
    append(all,
           split("-g -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 5 -XDstringConcat=inline", " "));
    append(all, arguments);
    return all;
}

}  // namespace assay
