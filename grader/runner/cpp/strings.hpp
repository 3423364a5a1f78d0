/// From C++20, <string> leaves hundreds of functions to be instantiated at the end of every file. A
/// constant expression has that done now, which is once and for all in a precompiled header.

#include <string>

#if __cpp_lib_constexpr_string >= 201907L && __cpp_char8_t
static_assert([]<class... Letters>(Letters... letters) {
    const auto use = []<class Letter>(Letter) {
        const Letter text[40]{};
        const std::basic_string<Letter> longer(text, 40), shorter(text, 1);
        return std::basic_string_view<Letter>(longer.data(), shorter.length()).length() == 1;
    };
    return (use(letters) && ...);
}('a', L'a', u8'a', u'a', U'a'));
#endif
