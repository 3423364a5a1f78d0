package assay;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/** Questions about declared types. */
final class Types {
    private Types() {}

    static String spell(Type type) {
        return type.getTypeName().replaceAll("[\\w.]+\\.(?=\\w)", "").replace('$', '.');
    }

    static Class<?> erased(Type type) {
        if (type instanceof ParameterizedType) return erased(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(erased(partsOf(type).get(0)), 0).getClass();
        if (type instanceof TypeVariable) return erased(((TypeVariable<?>) type).getBounds()[0]);
        return type instanceof WildcardType ? erased(partsOf(type).get(0)) : (Class<?>) type;
    }

    /** Its type arguments, its type of element, or a wildcard's bound. */
    static List<Type> partsOf(Type type) {
        if (type instanceof ParameterizedType) return List.of(((ParameterizedType) type).getActualTypeArguments());
        if (type instanceof GenericArrayType) return List.of(((GenericArrayType) type).getGenericComponentType());
        if (type instanceof WildcardType) {
            Type[] lower = ((WildcardType) type).getLowerBounds();
            return List.of(lower.length > 0 ? lower[0] : ((WildcardType) type).getUpperBounds()[0]);
        }
        return type instanceof Class && ((Class<?>) type).isArray() ? List.of(((Class<?>) type).getComponentType()) : List.of();
    }

    /** All that they mention, arrays aside. */
    static Set<Class<?>> classesIn(Type first, Type... others) {
        Set<Class<?>> all = new LinkedHashSet<>();
        if (!erased(first).isArray()) all.add(erased(first));
        for (Type part : partsOf(first)) all.addAll(classesIn(part));
        for (Type other : others) all.addAll(classesIn(other));
        return all;
    }

    /** Notes what a class gives the type variables of those that it extends and implements. */
    static void addInherited(Class<?> type, Map<Type, Type> bindings) {
        List<Type> parents = new ArrayList<>(List.of(type.getGenericInterfaces()));
        if (type.getSuperclass() != null) parents.add(type.getGenericSuperclass());
        for (Type parent : parents) {
            for (int at = 0; at < partsOf(parent).size(); at++) bindings.put(erased(parent).getTypeParameters()[at], partsOf(parent).get(at));
            addInherited(erased(parent), bindings);
        }
    }

    /** A bit for each depth at which these types all promise an order. */
    static long orderedDepthsOf(Type... types) {
        long ordered = -1;
        for (Type type : types) {
            Class<?> raw = erased(type);
            long inner = orderedDepthsOf(partsOf(type).toArray(new Type[0]));
            boolean isOrdered = List.of(SortedSet.class, SortedMap.class, LinkedHashSet.class, LinkedHashMap.class).stream().anyMatch(kind -> kind.isAssignableFrom(raw))
                    || !(Set.class.isAssignableFrom(raw) || Map.class.isAssignableFrom(raw) || raw == Collection.class || raw == PriorityQueue.class);
            boolean isLevel = !(type instanceof WildcardType) && raw != Optional.class && raw != Map.Entry.class;
            ordered &= isLevel ? inner << 1 | (isOrdered ? 1 : 0) : inner;
        }
        return ordered;
    }
}
