#pragma once

#include "assay/any_input.hpp"
#include "assay/object.hpp"

/// Random sequences of operations on the objects of one class.
namespace assay::detail {

/// The objects that a sequence has made and not yet destroyed, oldest first.
using Pool = std::vector<std::shared_ptr<void>>;
using Step = std::function<void(Pool&)>;

/// Stands for any object of the pool; 0 is the oldest.
struct Choice {
    std::size_t place = 0;
};
rc::Gen<Choice> anyChoice();
std::shared_ptr<void>& chosen(Pool& pool, Choice choice);

struct Operation {
    enum class Role {
        Makes,  ///< needs no object
        Other
    };
    std::string name;
    Role role = Role::Other;
    rc::Gen<Step> steps;
    Step observe;  ///< of an observer: looks at every object
};

/// What a step does with the result of its call.
template <class Student, class Call>
void keepResult(Pool& pool, const Call& call) {
    if constexpr (std::is_same_v<decltype(call()), Student>) {
        pool.push_back(std::shared_ptr<Student>(new Student(call())));
    } else {
        call();
    }
}

template <class Parameter>
constexpr bool takesObject = passingOf<Parameter>() == Passing::Object
                             || StandsForObject<Parameter>;

template <class Parameter>
using Drawn = std::conditional_t<takesObject<Parameter>, Choice, Carried<Parameter>>;

template <class Parameter>
rc::Gen<Drawn<Parameter>> usualGenerator() {
    if constexpr (takesObject<Parameter>) {
        return anyChoice();
    } else {
        return any_input::detail::anyFor<Parameter>();
    }
}

template <class Student, class Value>
auto& argumentFrom(Pool& pool, Value& drawn) {
    if constexpr (std::is_same_v<Value, Choice>) {
        return *static_cast<Student*>(chosen(pool, drawn).get());
    } else {
        return drawn;
    }
}

template <class Student, class... Parameters, class Callable>
Operation operationOf(std::string name, Callable callable,
                      rc::Gen<std::tuple<Drawn<Parameters>...>> drawn) {
    const auto stepWith = [callable](std::tuple<Drawn<Parameters>...> values) -> Step {
        any_input::detail::fitPointers<Parameters...>(values);
        return [=](Pool& pool) {
            auto copies = values;
            const auto call = [&](auto&... each) {
                return callable(argumentFrom<Student>(pool, each)...);
            };
            keepResult<Student>(pool, [&] { return std::apply(call, copies); });
        };
    };
    return {std::move(name),
            (takesObject<Parameters> || ...) ? Operation::Role::Other : Operation::Role::Makes,
            rc::gen::map(std::move(drawn), stepWith)};
}

/// Collects the operations that a class has, as far as its declarations tell.
template <class Student>
class Operations {
public:
    using Class = typename Student::AssayClass;

    static std::vector<Operation> all() {
        Operations found;
        found.addMembers(static_cast<typename Student::AssayMembers*>(nullptr));
        found.addLifetime();
        found.addOperators();
        return std::move(found.list_);
    }

private:
    template <class Parameter>
    static constexpr bool canSupply =
        std::is_same_v<Plain<Parameter>, Class> ? !std::is_rvalue_reference_v<Parameter>
                                                : any_input::detail::canGenerateFor<Parameter>;

    template <class Result>
    static constexpr bool canCompare = std::is_void_v<Result> || std::is_same_v<Result, Class> ||
                                       std::is_enum_v<Result> ||
                                       passingOf<Result>() == Passing::Text ||
                                       (passingOf<Result>() == Passing::Value &&
                                        any_input::detail::canGenerate<Result>());

    template <class... Parameters, class Callable>
    void add(const std::string& name, Callable callable) {
        list_.push_back(operationOf<Student, Parameters...>(
            name, callable, rc::gen::tuple(usualGenerator<Parameters>()...)));
    }

    template <class Use, class... Parameters>
    void addUse() {
        if constexpr (CanUse<Use, Parameters...> && (canSupply<Parameters> && ...)) {
            if constexpr (canCompare<Returned<ResultOfUse<Use, Parameters...>, Class>>)
                add<Parameters...>(Use::name, callsOf<Class, Use, Parameters...>());
        }
    }

    template <class Use, class... Before>
    void addObserver() {
        const std::size_t count = list_.size();
        addUse<Use, Before..., Class&>();
        if constexpr (CanUse<Use, Before..., Class&>) {
            using Result = Returned<ResultOfUse<Use, Before..., Class&>, Class>;
            if constexpr (canCompare<Result> && !std::is_same_v<Result, Class>) {
                list_.at(count).observe = [](Pool& pool) {
                    for (const auto& object : pool) {
                        callsOf<Class, Use, Before..., Class&>()(
                            Carried<Before>()..., *static_cast<Student*>(object.get()));
                    }
                };
            }
        }
    }

    template <class Use, bool IsConst, class... Parameters>
    void addMember(Member<IsConst, Parameters...> /*declared*/) {
        if constexpr (IsConst && sizeof...(Parameters) == 0) {
            addObserver<Use>();
        } else {
            addUse<Use, Class&, Parameters...>();
        }
    }

    // An overload can be deduced where it alone has a given form.
    template <bool IsConst, std::size_t Count, bool TakesConstReference = false>
    struct Pick {
        template <class Result, class Owner, class... Parameters>
        requires(!IsConst && !TakesConstReference &&
                 Count == 0) static Member<false> of(Result (Owner::*)());
        template <class Result, class Owner>
        requires(IsConst&& Count == 0) static Member<true> of(Result (Owner::*)() const);
        template <class Result, class Owner, class A>
        requires(!IsConst && !TakesConstReference &&
                 Count == 1) static Member<false, A> of(Result (Owner::*)(A));
        template <class Result, class Owner, class A>
        requires(TakesConstReference) static Member<false, const A&> of(
            Result (Owner::*)(const A&));
        template <class Result, class Owner, class A>
        requires(IsConst&& Count == 1) static Member<true, A> of(Result (Owner::*)(A) const);
        template <class Result, class Owner, class A, class B>
        requires(!IsConst && Count == 2) static Member<false, A, B> of(Result (Owner::*)(A, B));
        template <class Result, class Owner, class A, class B>
        requires(IsConst&& Count == 2) static Member<true, A, B> of(Result (Owner::*)(A, B) const);
    };

    template <class Use, class Form>
    bool addOverload() {
        constexpr bool exists = requires { Use::template overload<Class, Form>(); };
        if constexpr (exists) addMember<Use>(decltype(Use::template overload<Class, Form>())());
        return exists;
    }

    template <class Use>
    void addMember(Overloaded /*declared*/) {
        addOverload<Use, Pick<true, 0>>() || addOverload<Use, Pick<false, 0>>();
        addOverload<Use, Pick<false, 1>>() || addOverload<Use, Pick<false, 1, true>>() ||
            addOverload<Use, Pick<true, 1>>();
        addOverload<Use, Pick<false, 2>>() || addOverload<Use, Pick<true, 2>>();
    }

    template <class... Uses>
    void addMembers(std::tuple<void, Uses...>* /*uses*/) {
        (addMember<Uses>(declarationOf<Uses, Class>()), ...);
    }

    void addLifetime() {
        if constexpr (std::is_default_constructible_v<Class>)
            add<>("new", [] { return Student(); });
        if constexpr (std::is_copy_constructible_v<Class>)
            add<Class&>("copy", [](const Student& from) { return Student(from); });
        if constexpr (std::is_copy_assignable_v<Class>)
            add<Class&, Class&>("copy", [](Student& to, const Student& from) { to = from; });
        if constexpr (std::is_move_constructible_v<Class>) {
            // What is left of the old object is unspecified, so it is only destroyed.
            const auto move = [](Choice choice) -> Step {
                return [choice](Pool& pool) {
                    std::shared_ptr<void>& old = chosen(pool, choice);
                    old = std::make_shared<Student>(std::move(*static_cast<Student*>(old.get())));
                };
            };
            list_.push_back({"copy", Operation::Role::Other, rc::gen::map(anyChoice(), move)});
        }
    }

    template <class... Uses>
    void addBinary() {
        (addUse<Uses, Class&, Class&>(), ...);
    }

    void addOperators() {
        using namespace uses;
        addBinary<Plus, Minus, Times, Divided, Remainder, Equal, Unequal, Less, AtMost, Greater,
                  AtLeast, Add, Subtract, Multiply, Divide>();
        addUse<Negate, Class&>();
        addUse<Increment, Class&>();
        addUse<Decrement, Class&>();
        addUse<Index, Class&, int>();
        addObserver<Iterate>();
        addObserver<Insert, std::ostream&>();
    }

    std::vector<Operation> list_;
};

template <class Student, class Callable, class... Parameters, class... Generators>
Operation operationOfLambda(const std::string& name, Callable callable,
                            rc::detail::TypeList<Parameters...> /*parameters*/,
                            const Generators&... generators) {
    constexpr std::size_t objectCount = (std::size_t{takesObject<Parameters>} + ... + 0);
    const auto generatorAt =
        [&]<class Parameter, std::size_t Place>() -> rc::Gen<Drawn<Parameter>> {
        if constexpr (Place < objectCount || Place >= objectCount + sizeof...(Generators)) {
            return usualGenerator<Parameter>();
        } else {
            return rc::gen::cast<Drawn<Parameter>>(
                std::get<Place - objectCount>(std::tie(generators...)));
        }
    };
    return [&]<std::size_t... Places>(std::index_sequence<Places...>) {
        return operationOf<Student, Parameters...>(
            name, callable,
            rc::gen::tuple(generatorAt.template operator()<Parameters, Places>()...));
    }
    (std::index_sequence_for<Parameters...>());
}

}  // namespace assay::detail
