#include "source/file_kinds.hpp"

#include <algorithm>

#include "source/lexer.hpp"
#include "util/pattern.hpp"

namespace assay {

bool definesMain(std::string_view source) {
    static const Pattern head(R"((?:^|[^\w:.>])(?:_t)?main\s*\([^()]*\)[^;{}()]*\{)");
    return static_cast<bool>(head.search(lexSource(source).code));
}

bool usesTestFramework(std::string_view source) {
    static const Pattern header(
        R"((?i)(?:^|/)(?:gtest|gmock|catch2?|catch_\w+|doctest|unit_test_framework|unity|criterion|CUnit)(?:/|\.h))");
    static const Pattern import(R"((?m)^\s*import\s+(?:static\s+)?org\.(?:junit|testng))");
    return import.search(source) || std::ranges::any_of(includesOf(source), [](const Include& one) {
               return static_cast<bool>(header.search(one.name));
           });
}

bool isSystemHeaderName(std::string_view name) {
    static const Pattern system(
        R"((?:std\w+|w?ctype|assert|alloca|complex|dirent|endian|errno|fcntl|features|fenv|float|)"
        R"(inttypes|limits|locale|malloc|math|memory|pthread|sched|semaphore|setjmp|signal|strings?|)"
        R"(threads|time|unistd|wchar)\.h|)"
        R"((?:asm|asm-generic|backward|bits|debug|ext|gnu|linux|pstl|sys|tr1)/.*)");
    return static_cast<bool>(system.fullMatch(name));
}

}  // namespace assay
