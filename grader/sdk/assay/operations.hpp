#pragma once

#include "assay/proxy.hpp"
#include "assay/structures.hpp"

/// The things that a check can do with an object. Each use, with its types, gets an entry: a small
/// function that the engine writes out and compiles beside the student's class.
namespace assay::detail {

/// Records an entry's code, and returns its name. `owner` is the class whose binding it joins.
std::string addEntry(const std::string& owner, const std::string& result,
                     const std::vector<std::string>& parameters, const std::string& code);

template <class Class>
inline constexpr const char* nameOfClass = BoundClass<Class>::name;

/// `Use::spelling` is the C++ of the use; `Use::code`, if there is one, is what the entry runs.
template <class Class, class Use, class Result, class... Parameters>
struct Entry {
    using Calls = Proxy<Result (*)(Parameters...)>;

    static std::string spelled(std::string text) {
        const std::size_t at = text.find("{class}");
        return at == std::string::npos ? text : text.replace(at, 7, BoundClass<Class>::typed);
    }
    static std::string code() {
        if constexpr (requires { Use::code; }) {
            return spelled(Use::code);
        } else {
            return spelled(Use::spelling);
        }
    }
    // Initialised before main, which is how the checker can list every entry that it may need.
    static inline const std::string name =
        addEntry(nameOfClass<Class>, typeName<Result>(), {typeName<Parameters>()...}, code());

    static Calls calls() {
        static const std::string spelling = spelled(Use::spelling);
        return {name.c_str(), spelling.c_str()};
    }
};

template <class T>
concept StandsForObject = requires {
    typename Plain<T>::AssayClass;
};

/// The parameter through which an argument of this type reaches the student's code.
template <class Given, bool MayChange>
auto parameterFor() {
    using Value = std::decay_t<Given>;
    if constexpr (StandsForObject<Given>) {
        using Class = typename Value::AssayClass;
        using Lent = std::conditional_t<isVariable<Given>, Class&, const Class&>;
        return std::type_identity<
            std::conditional_t<std::is_lvalue_reference_v<Given>, Lent, Class&&>>();
    } else if constexpr (std::is_base_of_v<std::ostream, Value>) {
        return std::type_identity<std::ostream&>();
    } else if constexpr (std::is_base_of_v<std::istream, Value>) {
        return std::type_identity<std::istream&>();
    } else if constexpr (std::is_pointer_v<Value>) {
        return std::type_identity<Value>();
    } else {
        return std::type_identity<
            std::conditional_t<MayChange && isVariable<Given>, Value&, const Value&>>();
    }
}
template <class Given, bool MayChange = false>
using ParameterFor = typename decltype(parameterFor<Given, MayChange>())::type;

template <class Use, class... Parameters>
concept CanUse = requires(Parameters... arguments) {
    Use::apply(static_cast<Parameters>(arguments)...);
};

template <class Use, class... Parameters>
using ResultOfUse = decltype(Use::apply(std::declval<Parameters>()...));

/// A reference to the object itself, or to a stream, is only for chaining. Any other is copied.
template <class Result, class Class>
using Returned =
    std::conditional_t<std::is_same_v<Result, Class&> || std::is_base_of_v<std::ios, Plain<Result>>,
                       void, Plain<Result>>;

template <class Class, class Use, class... Parameters>
auto callsOf() {
    return Entry<Class, Use, Returned<ResultOfUse<Use, Parameters...>, Class>,
                 Parameters...>::calls();
}

/// Applies a use, with the parameters that the arguments' own types suggest.
template <class Class, class Use, class... Given>
auto useAsGiven(Given&&... arguments) {
    if constexpr (CanUse<Use, ParameterFor<Given>...>) {
        return callsOf<Class, Use, ParameterFor<Given>...>()(arguments...);
    } else {
        return callsOf<Class, Use, ParameterFor<Given, true>...>()(arguments...);
    }
}

template <class Use, class... Given>
concept CanUseAsGiven =
    CanUse<Use, ParameterFor<Given>...> || CanUse<Use, ParameterFor<Given, true>...>;

/// The parameters of a member function, and whether it is const.
template <bool IsConst, class... Parameters>
struct Member {
    template <std::size_t Place>
    using At = Plain<std::tuple_element_t<Place, std::tuple<Parameters..., int, int>>>;
};
template <class Result, class Class, class... Parameters>
Member<false, Parameters...> memberOf(Result (Class::*)(Parameters...));
template <class Result, class Class, class... Parameters>
Member<true, Parameters...> memberOf(Result (Class::*)(Parameters...) const);
template <class Result, class... Parameters>
Member<true, Parameters...> memberOf(Result (*)(Parameters...));

struct Overloaded {
    template <std::size_t Place>
    using At = int;
};

template <class Use, class Class>
auto declarationOf() {
    if constexpr (requires { memberOf(Use::template pointer<Class>()); }) {
        return decltype(memberOf(Use::template pointer<Class>()))();
    } else {
        return Overloaded();
    }
}

/// The type that a braced list stands for, as an argument of a member.
template <class Use, class Class, std::size_t Place>
using Braced = typename decltype(declarationOf<Use, Class>())::template At<Place>;

template <class Use, class Class, class... Given>
auto useMember(Overloaded /*declared*/, const Object<Class>& self, Given&&... arguments) {
    return useAsGiven<Class, Use>(const_cast<Object<Class>&>(self),
                                  std::forward<Given>(arguments)...);
}

template <class Use, class Class, bool IsConst, class... Parameters, class... Given>
auto useMember(Member<IsConst, Parameters...> /*declared*/, const Object<Class>& self,
               Given&&... arguments) {
    if constexpr (sizeof...(Parameters) == sizeof...(Given)) {
        return callsOf<Class, Use, Class&, Parameters...>()(self, arguments...);
    } else {
        return useMember<Use>(Overloaded(), self, std::forward<Given>(arguments)...);
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and operators
#define ASSAY_USE_(Name, label, text, parameters, ...)       \
    struct Name {                                            \
        static constexpr const char* name = label;           \
        static constexpr const char* spelling = text;        \
        template <class A, class... B>                       \
        static auto apply parameters->decltype(__VA_ARGS__); \
    }
#define ASSAY_PASS_(value) static_cast<decltype(value)>(value)
#define ASSAY_BINARY_USE_(Name, sign)                                                    \
    struct Name {                                                                        \
        static constexpr const char* name = #sign;                                       \
        static constexpr const char* spelling = "{0} " #sign " {1}";                     \
        template <class A, class B>                                                      \
        static auto apply(A&& a, B&& b) -> decltype(ASSAY_PASS_(a) sign ASSAY_PASS_(b)); \
    }
#define ASSAY_FOR_BINARY_OPERATORS_(DO) \
    DO(Plus, +);                        \
    DO(Minus, -);                       \
    DO(Times, *);                       \
    DO(Divided, /);                     \
    DO(Remainder, %);                   \
    DO(And, &);                         \
    DO(Or, |);                          \
    DO(Xor, ^);                         \
    DO(Equal, ==);                      \
    DO(Unequal, !=);                    \
    DO(Less, <);                        \
    DO(AtMost, <=);                     \
    DO(Greater, >);                     \
    DO(AtLeast, >=);                    \
    DO(Add, +=);                        \
    DO(Subtract, -=);                   \
    DO(Multiply, *=);                   \
    DO(Divide, /=);                     \
    DO(Insert, <<);                     \
    DO(Extract, >>)

namespace uses {
ASSAY_FOR_BINARY_OPERATORS_(ASSAY_BINARY_USE_);
ASSAY_BINARY_USE_(Assign, =);
ASSAY_USE_(Negate, "-", "-{0}", (A && a), -a);
ASSAY_USE_(Not, "!", "!{0}", (A && a), !a);
ASSAY_USE_(Increment, "++", "++{0}", (A && a), ++a);
ASSAY_USE_(Decrement, "--", "--{0}", (A && a), --a);
ASSAY_USE_(IncrementAfter, "++", "{0}++", (A && a), a++);
ASSAY_USE_(DecrementAfter, "--", "{0}--", (A && a), a--);
ASSAY_USE_(Index, "[]", "{0}[{1}]", (A && a, B&&... b), (a[b], ...));
ASSAY_USE_(Invoke, "()", "{0}({1...})", (A && a, B&&... b), a(b...));
ASSAY_USE_(Iterate, "for", "assay::elementsVisitedIn({0})", (A && a), elementsVisitedIn(a));

struct AssignAtIndex {
    static constexpr const char* spelling = "{0}[{2}] = {1}";
};
struct AssignAtInvoke {
    static constexpr const char* spelling = "{0}({2...}) = {1}";
};
struct MakeDefault {
    static constexpr const char* spelling = "{class} {new}";
    static constexpr const char* code = "new {class}";
};
struct Make {
    static constexpr const char* spelling = "{class} {new}({0...})";
    static constexpr const char* code = "new {class}({0...})";
};
struct MakeWithBraces {
    static constexpr const char* spelling = "{class} {new}{{0...}}";
    static constexpr const char* code = "new {class}{{0...}}";
};
struct Destroy {
    static constexpr const char* spelling = "delete &{0}";
};
}  // namespace uses
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace assay::detail
